package dev.chartermcp.catalogues.ignitionrag;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.common.Json;
import dev.chartermcp.spi.contract.Catalogue;
import dev.chartermcp.testing.EventScripts;
import dev.chartermcp.testing.FakeBackend;
import dev.chartermcp.testing.Pages;
import dev.chartermcp.testing.TestClient;
import dev.chartermcp.testing.TestServer;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The handlers leave large values whole, for the server to page. */
class LargeOutputsTest {
    private static final Duration PAST_KEEPING = Duration.ofMinutes(16);
    private static final String LONG = Pages.prose(100_000);

    // Its own, since these tests move the clock.
    private static final TestServer server = new TestServer();

    private final FakeBackend backend = server.backend;
    private final TestClient ann = server.client().as("ign_acme_ann");

    @BeforeEach
    void forgetTheLastTest() {
        backend.reset();
    }

    @AfterAll
    static void stop() throws IOException {
        server.close();
    }

    @Test
    void anOutputOfTwoMegabytesComesInPagesOfOneReading() {
        ObjectNode output = Json.object().put("result", Pages.prose(2_000_000));
        backend.answers(200, run("completed").set("output", output).toString());

        List<JsonNode> pages = Pages.of(ann, "get_execution_status", execution());

        assertThat(Pages.join(pages).get("output")).isEqualTo(output);
        assertThat(pages).allMatch(page -> page.path("status").asString().equals("completed"));
        assertThat(pages.get(0).at("/truncated/at").asString()).isEqualTo("/output/result");
        assertThat(pages.get(0).at("/truncated/hint").asString()).contains("get_execution_status", "cursor");
        assertThat(backend.calls()).hasSize(1);
    }

    @Test
    void aLargeNodeAndTheFlowchartOfALargeGraphFit() {
        ObjectNode workflow = Json.object().put("id", "wf_1").put("name", "Large");
        ObjectNode graph = workflow.putObject("graph");
        graph.putArray("edges");
        ArrayNode nodes = graph.putArray("nodes");
        IntStream.range(0, 1_000)
                .forEach(i -> nodes.addObject()
                        .put("id", "node_" + i)
                        .put("type", "transform.template")
                        .putObject("data")
                        .put("label", "The step with the number " + i)
                        .putObject("config")
                        .put("template", i == 7 ? LONG : "t"));
        backend.answers(200, workflow.toString());
        ObjectNode which = Json.object().put("workflowId", "wf_1");

        JsonNode whole = Pages.join(Pages.of(ann, "get_workflow", which));
        JsonNode one = Pages.join(Pages.of(ann, "get_workflow", which.deepCopy().put("nodeId", "node_7")));
        List<JsonNode> chart = Pages.of(ann, "get_workflow", which.deepCopy().put("view", "mermaid"));

        assertThat(whole.at("/graph/nodes").findValuesAsString("template"))
                .isEqualTo(nodes.findValuesAsString("template"));
        assertThat(one.at("/node/data/config/template").asString()).isEqualTo(LONG);
        assertThat(chart).hasSizeGreaterThan(1);
        assertThat(Pages.join(chart).path("mermaid").asString().lines().filter(line -> line.contains("The step with")))
                .hasSize(1_000);
    }

    @Test
    void aSecretIsOnNoPage() {
        ObjectNode agent = Json.object().put("id", "a").put("name", LONG);
        agent.putArray("mcpServers")
                .addObject()
                .put("name", "s")
                .put("url", "https://s.example")
                .put("token", "hunter2");
        backend.answers(200, agent.toString());

        assertThat(Pages.of(ann, "get_agent", Json.object().put("agentId", "a")).toString())
                .contains("s.example")
                .doesNotContain("hunter2");
    }

    @Test
    void theRestOfAWriteIsFetchedWithoutRepeatingIt() {
        JsonNode first = longChat(server);

        JsonNode whole = Pages.join(Pages.follow(
                first,
                notice -> ann.call("chat_with_agent", question().set("cursor", notice.get("cursor")))
                        .result()));
        server.clock.advance(PAST_KEEPING);
        JsonNode late = ann.call("chat_with_agent", question().set("cursor", first.at("/truncated/cursor")))
                .toolError();

        assertThat(whole.path("answer").asString()).isEqualTo(LONG);
        assertThat(late.path("code").asString()).isEqualTo("CURSOR_EXPIRED");
        assertThat(late.path("hint").asString()).contains("Do not repeat");
        assertThat(backend.calls()).hasSize(1);
    }

    @Test
    void everyToolTakesACursorAndTheListStaysWithinItsBudget() throws IOException {
        try (var everything = new TestServer("TOOLS_ENABLED=all", "PLATFORM_MODE=license")) {
            List<JsonNode> tools = everything.client().as("ign_acme").tools();

            assertThat(tools)
                    .hasSameSizeAs(Catalogue.load("ignitionrag").tools())
                    .allMatch(tool -> tool.at("/inputSchema/properties").has("cursor"));
            assertThat(tools.stream()
                            .mapToInt(tool -> tool.asObject()
                                    .retain("name", "description", "inputSchema")
                                    .toString()
                                    .getBytes(UTF_8)
                                    .length)
                            .sum())
                    .isLessThanOrEqualTo(40 * 1024);
        }
    }

    private static JsonNode longChat(TestServer replica) {
        replica.backend.answers(EventScripts.sending("chunk " + Json.MAPPER.writeValueAsString(LONG), "done "));
        return replica.client()
                .as("ign_acme_ann")
                .call("chat_with_agent", question())
                .result();
    }

    private static ObjectNode question() {
        return Json.object().put("agentId", "a").put("query", "Why?");
    }

    private static ObjectNode execution() {
        return Json.object().put("executionId", "ex_1");
    }

    private static ObjectNode run(String status) {
        return Json.object().put("id", "ex_1").put("status", status);
    }
}
