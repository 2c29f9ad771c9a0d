package dev.chartermcp.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.chartermcp.common.Json;
import dev.chartermcp.common.schema.SchemaCheck;
import dev.chartermcp.spi.contract.Marks;
import dev.chartermcp.testing.TestClient;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import tools.jackson.databind.JsonNode;

/** Runs every example in the contracts against the embedded backend, so a new tool is covered as it is added. */
class EveryToolTest {
    @TestFactory
    Stream<DynamicTest> everyExampleSucceedsAndConformsToTheListedOutputSchema() {
        return Stream.of("license", "saas")
                .flatMap(mode -> EquippedCharter.in(mode).newOrganization().tools().stream()
                        .flatMap(listed -> Examples.of(listed).stream()
                                .map(arguments -> dynamicTest(
                                        mode + " " + listed.path("name").asString() + " " + arguments,
                                        () -> run(mode, listed, arguments)))));
    }

    @Test
    void licenceModeListsFiftyOneToolsAndSaasAllButOne() {
        List<String> license = TestCharter.shared().newOrganization().toolNames();
        List<String> saas = EquippedCharter.in("saas").newOrganization().toolNames();

        assertThat(license).hasSize(51).filteredOn(name -> !saas.contains(name)).containsExactly("list_llm_configs");
        assertThat(saas)
                .filteredOn(name -> !license.contains(name))
                .containsExactlyInAnyOrder(
                        "cancel_execution",
                        "delete_workflow",
                        "edit_workflow",
                        "search_collection",
                        "delete_agent",
                        "update_workflow",
                        "list_workflow_runs",
                        "delete_document",
                        "update_collection",
                        "delete_collection",
                        "list_document_chunks",
                        "cancel_chat",
                        "get_chat",
                        "start_chat");
    }

    @Test
    void noToolAsksWhoIsCalling() {
        assertThat(EquippedCharter.in("license").newOrganization().tools())
                .allSatisfy(
                        tool -> assertThat(tool.path("inputSchema").toString()).doesNotContain(Marks.IDENTITY_FIELDS));
    }

    @Test
    void inSaasModeNoSchemaOrNodeDefinitionNamesAModelField() {
        TestClient client = EquippedCharter.in("saas").newOrganization();
        List<JsonNode> published = new ArrayList<>(client.tools());
        // The only "model" that may stay is the one that embedded a document.
        published.removeIf(tool -> tool.path("name").asString().equals("list_collection_documents"));
        published.add(client.call("list_workflow_resources", "{}").result());
        client.call("list_node_types", "{}")
                .result()
                .path("nodeTypes")
                .forEach(type -> published.add(
                        client.call("get_node_definition", Json.object().set("nodeType", type.get("type")))
                                .result()));

        assertThat(published)
                .allSatisfy(item -> assertThat(item.toString())
                        .doesNotContain("llmConfig", "LlmConfig", "llmModel", "llmSource", "\"model\":{"));
    }

    private static void run(String mode, JsonNode listed, JsonNode arguments) {
        String tool = listed.path("name").asString();
        Workspace workspace = new Workspace(EquippedCharter.in(mode).newOrganization());
        if (tool.equals("execute_workflow")) {
            workspace.wire();
        }

        JsonNode result = workspace.call(tool, arguments).result();

        assertThat(new SchemaCheck(listed.required("outputSchema")).problems(result))
                .isEmpty();
    }
}
