package dev.chartermcp.serve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.chartermcp.common.Json;
import dev.chartermcp.testing.FakeBackend;
import dev.chartermcp.testing.TestClient;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The search tools on a description with large tools, many tags, and an operation that is named like one of them. */
class SearchedSourceTest {
    private static final List<String> LARGE = List.of("get_part0", "get_part1", "get_part2", "get_part3", "get_part4");

    @TempDir
    Path folder;

    @TempDir
    Path data;

    @Test
    void everyToolStaysWithinReachThroughAReload() throws IOException {
        Path file = Files.writeString(folder.resolve("shop.json"), description("Finds hammers"));
        try (var backend = new FakeBackend();
                var served = new ServedSource(
                        new SourceServer.Options(file.toString(), null, backend.url()),
                        data,
                        "SHOP_TOOL_LISTING=search",
                        "TOOL_LISTING=all")) {
            TestClient client = served.client();

            assertThat(client.tools().get(0).path("description").asString())
                    .hasSizeLessThanOrEqualTo(1024)
                    .endsWith(" more.");

            assertThat(found(client.at("/mcp?toolsets=a-rather-long-name-for-department-7"), "part"))
                    .containsExactly("get_part7");

            assertThat(found(client, "hammer")).containsExactly("search_tools");
            assertThat(backend.calls()).isEmpty();
            client.call("call_read_tool", "{\"name\":\"search_tools\"}").result();
            assertThat(backend.calls()).map(FakeBackend.Request::target).containsExactly("/tools");

            List<String> described = new ArrayList<>();
            int calls = 0;
            for (JsonNode names = Json.MAPPER.valueToTree(LARGE); !names.isEmpty(); calls++) {
                JsonNode result = client.call("describe_tools", Json.object().set("names", names))
                        .result();
                assertThat(result.has("truncated")).isFalse();
                result.path("tools")
                        .forEach(tool -> described.add(tool.path("name").asString()));
                names = result.path("remaining");
            }
            assertThat(described).isEqualTo(LARGE);
            assertThat(calls).isGreaterThan(1);

            Files.writeString(file, description("Finds chisels"));
            await().until(() -> found(client, "chisel").contains("search_tools"));
            assertThat(found(client, "hammer")).isEmpty();
        }
    }

    private static List<String> found(TestClient client, String query) {
        return client.call("search_tools", Json.object().put("query", query))
                .result()
                .findValuesAsString("name");
    }

    private static String description(String summary) {
        ObjectNode document = Json.object().put("openapi", "3.1.0");
        document.putObject("info").put("title", "Shop").put("version", "1");
        operation(document, "/tools", "searchTools").put("summary", summary);
        for (int i = 0; i < 30; i++) {
            ObjectNode operation = operation(document, "/parts" + i, "getPart" + i);
            operation.putArray("tags").add("a rather long name for department " + i);
            IntStream.range(0, i < LARGE.size() ? 40 : 0)
                    .forEach(number -> operation
                            .withArrayProperty("parameters")
                            .addObject()
                            .put("name", "filter" + number)
                            .put("in", "query")
                            .put("description", "Narrows the parts. ".repeat(14))
                            .putObject("schema")
                            .put("type", "string"));
        }
        return document.toString();
    }

    private static ObjectNode operation(ObjectNode document, String path, String id) {
        ObjectNode operation = document.withObjectProperty("paths")
                .putObject(path)
                .putObject("get")
                .put("operationId", id);
        operation
                .putObject("responses")
                .putObject("200")
                .put("description", "It")
                .putObject("content")
                .putObject("application/json");
        return operation;
    }
}
