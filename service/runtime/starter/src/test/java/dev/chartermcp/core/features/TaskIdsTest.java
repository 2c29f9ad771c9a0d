package dev.chartermcp.core.features;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.common.Json;
import dev.chartermcp.spi.contract.Catalogue;
import dev.chartermcp.spi.contract.Tool;
import dev.chartermcp.testing.ModernClient;
import dev.chartermcp.testing.TestServer;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The desk as an import might describe it: an export's id may be a number, and no result requires anything. */
class TaskIdsTest {
    private static final String START = "{'name': 'start_export', 'arguments': {}}";

    @AutoClose
    private static final TestServer SERVER =
            new TestServer(launch -> launch.serving(TestServer.Application.class, List.of(desk())), List.of());

    private final ModernClient ann =
            new ModernClient(SERVER, "dsk_acme_ann", "{'extensions': {'io.modelcontextprotocol/tasks': {}}}");

    @ParameterizedTest
    @ValueSource(strings = {"7", "\"7\"", "12345678901234567890"})
    void theResultHasTheIdAsTheBackendGaveIt(String id) {
        SERVER.backend.answers(202, "{\"id\":%s,\"status\":\"running\"}".formatted(id));
        JsonNode taskId = ann.send("tools/call", START).at("/result/taskId");
        SERVER.backend.answers(200, "{\"status\":\"completed\"}");

        JsonNode done = ann.send("tasks/get", Json.object().set("taskId", taskId));

        assertThat(done.at("/result/result/structuredContent/exportId")).hasToString(id);
        assertThat(SERVER.backend.calls()).last().matches(call -> call.target().endsWith("/" + id.replace("\"", "")));
    }

    @Test
    void aStartThatNamesNoJobIsAnsweredAsItIs() {
        SERVER.backend.answers(200, "{\"status\":\"completed\",\"rows\":3}");

        JsonNode result = ann.send("tools/call", START).path("result");

        assertThat(result.has("taskId")).isFalse();
        assertThat(result.at("/structuredContent/rows")).hasToString("3");
    }

    @Test
    void orIsAnErrorThatKeepsTheReplyIfAnotherToolMadeIt() {
        SERVER.backend.answers(202, "{\"status\":\"running\",\"place\":\"second in line\"}");
        String chat = "{'name': 'chat_with_agent', 'arguments': {'agentId': 'a', 'query': 'Why?', 'depth': 'deep'}}";

        assertThat(ann.send("tools/call", chat).at("/result/content/0/text").asString(""))
                .contains("BACKEND_BAD_REPLY", "has no chatId", "second in line");
    }

    private static Catalogue desk() {
        Catalogue desk = Catalogue.load("desk");
        return desk.withTools(desk.tools().stream().map(TaskIdsTest::loosened).toList());
    }

    private static Tool loosened(Tool tool) {
        JsonNode tree = Json.MAPPER.valueToTree(tool);
        if (tree.get("outputSchema") instanceof ObjectNode output) {
            output.remove("required");
            output.findValues("exportId")
                    .forEach(id -> id.asObject().putArray("type").add("integer").add("string"));
        }
        return Json.MAPPER.treeToValue(tree, Tool.class);
    }
}
