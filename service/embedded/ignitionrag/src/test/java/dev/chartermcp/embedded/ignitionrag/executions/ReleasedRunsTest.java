package dev.chartermcp.embedded.ignitionrag.executions;

import static dev.chartermcp.embedded.ignitionrag.workflows.Flow.assertJson;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.common.Json;
import dev.chartermcp.embedded.ignitionrag.TenantClient;
import dev.chartermcp.embedded.ignitionrag.TestBackend;
import dev.chartermcp.embedded.ignitionrag.tenancy.Tenant;
import dev.chartermcp.embedded.ignitionrag.workflows.Flow;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.core.io.ClassPathResource;
import tools.jackson.databind.JsonNode;

/** The fixture is a dump of what the 1.0.0 jar had stored when it was killed in mid-run, and the replies that it gave. */
class ReleasedRunsTest {
    @Test
    void workflowsRunsTracesAndChatsReadAsTheyDidAndTheWorkflowsStillRun(@TempDir Path data) throws Exception {
        Path file = Files.createDirectories(data.resolve("ignitionrag")).resolve("data.db");
        try (var connection = DriverManager.getConnection("jdbc:sqlite:" + file);
                var statement = connection.createStatement()) {
            statement.executeUpdate(fixture("data.sql"));
        }
        JsonNode held = Json.MAPPER.readTree(fixture("replies.json"));

        try (TestBackend backend = TestBackend.start(Map.of("DATA_DIR", data.toString()))) {
            TenantClient ann = backend.as(Tenant.user("acme", "ann"));

            assertThat(held.path("replies").properties())
                    .isNotEmpty()
                    .allSatisfy(reply -> assertThat(
                                    documents(ann.get(reply.getKey()).text()))
                            .isEqualTo(documents(reply.getValue().asString())));
            JsonNode killed = ann.get(held.path("killed").asString()).ok();
            assertJson(killed.path("errorCode"), "'INTERRUPTED'");
            assertJson(killed.path("input"), "{'query':'hang'}");
            assertJson(run(ann, held.path("greeting"), Map.of("name", "Bo")), "'Hello Bo'");
            // The release remembered another question, which its embedding does not tell from this one.
            assertJson(run(ann, held.path("cached"), Map.of("query", "狐狸窝")), "'狐狸窝'");
        }
    }

    private static JsonNode run(TenantClient client, JsonNode workflowId, Map<String, String> input) {
        JsonNode started = client.post("/workflows/" + workflowId.asString() + "/execute", Map.of("input", input))
                .ok();
        return Flow.of(client).await(started.path("executionId").asString()).at("/output/result");
    }

    /** A reply's JSON, or that of each of its events. */
    private static List<JsonNode> documents(String reply) {
        return reply.lines()
                .filter(line -> line.contains("{"))
                .map(line -> Json.MAPPER.readTree(line.substring(line.indexOf('{'))))
                .toList();
    }

    private static String fixture(String name) throws IOException {
        return new ClassPathResource("runs-1.0.0/" + name).getContentAsString(UTF_8);
    }
}
