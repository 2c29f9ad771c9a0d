package dev.chartermcp.nodes;

import static dev.chartermcp.nodes.Graphs.LICENSE;
import static dev.chartermcp.nodes.Graphs.SAAS;
import static dev.chartermcp.nodes.Graphs.graph;
import static dev.chartermcp.nodes.Graphs.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.chartermcp.common.Json;
import dev.chartermcp.nodes.graph.Graph;
import dev.chartermcp.nodes.graph.Node;
import dev.chartermcp.nodes.graph.RefusedException;
import java.util.List;
import org.junit.jupiter.api.Test;

class NodeRegistryTest {
    @Test
    void bothModesOfferAll39TypesFromTriggersToOutputs() {
        for (NodeRegistry registry : List.of(LICENSE, SAAS)) {
            assertThat(registry.definitions()).hasSize(39);
            assertThat(registry.definitions().stream()
                            .map(NodeDefinition::category)
                            .distinct())
                    .containsExactly("trigger", "llm", "rag", "evaluate", "tool", "logic", "transform", "output");
        }
    }

    @Test
    void everyExampleWithItsDefaultsFitsItsSchema() {
        for (NodeRegistry registry : List.of(LICENSE, SAAS)) {
            assertThat(registry.definitions())
                    .allSatisfy(definition -> assertThat(registry.schemaProblems(
                                    definition, definition.defaults().setAll(definition.example())))
                            .isEmpty());
        }
    }

    @Test
    void saasDefinitionsSayNothingOfModelsAndNoneShowsAMark() {
        assertThat(LICENSE.require("llm.chat").hasField("llmConfigId")).isTrue();
        assertThat(Json.MAPPER.writeValueAsString(SAAS.definitions()))
                .doesNotContain("lmConfigId", "\"model\"", "list_llm_configs");
        assertThat(Json.MAPPER.writeValueAsString(LICENSE.definitions())).doesNotContain("\"x-");
    }

    @Test
    void anUnknownTypeGetsTheNearestNames() {
        RefusedException refused = catchThrowableOfType(RefusedException.class, () -> LICENSE.require("rag.retreive"));
        assertThat(refused.problems().get(0).fix()).startsWith("The nearest types are rag.retrieve,");
    }

    @Test
    void aShownGraphHoldsNoSecretKeyOrFieldOfAnotherMode() {
        Graph stored = graph(
                "hook trigger.webhook {'secret':'0123456789abcdef'}",
                "chat llm.chat {'model':'m','temperature':1}",
                "other vendor.llm {'model':'m','auth':{'apiKey':'abc'},'note':'sk-0123456789abcdefghijklmn','keep':1}");
        assertThat(SAAS.shown(stored).nodes())
                .extracting(node -> node.config().toString())
                .containsExactly("{}", "{\"temperature\":1}", "{\"keep\":1}");
        assertThat(LICENSE.shown(stored).node("chat").config().has("model")).isTrue();
        assertThat(stored.node("hook").config().has("secret")).isTrue();
    }

    @Test
    void aNodeRunsWithItsKnownFieldsOverTheDefaults() {
        Node node = graph("n rag.retrieve {'topK':'3','theirs':1,'collectionId':null}")
                .node("n");
        assertThat(LICENSE.require("rag.retrieve")
                        .effectiveConfig(node, "col")
                        .equals(json("{'topK':3,'scoreThreshold':0,'collectionId':'col'}")))
                .isTrue();
    }
}
