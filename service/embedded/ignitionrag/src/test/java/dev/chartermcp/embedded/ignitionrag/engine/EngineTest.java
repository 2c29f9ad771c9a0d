package dev.chartermcp.embedded.ignitionrag.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chartermcp.embedded.ignitionrag.TenantClient;
import dev.chartermcp.embedded.ignitionrag.TestBackend;
import dev.chartermcp.embedded.ignitionrag.workflows.Flow;
import dev.chartermcp.nodes.NodeDefinition;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class EngineTest {
    private final TestBackend backend = TestBackend.shared();

    @Test
    void everyRegistryExampleValidatesWithItsExecutor() {
        TenantClient client = backend.newTenant();
        for (NodeDefinition definition : backend.bean(Engine.class).registry().definitions()) {
            Flow flow = Flow.manual(client)
                    .node("any", "transform.json", "{}")
                    .node(
                            "it",
                            definition.type(),
                            definition.example().toString().replace('\'', '`'))
                    .join("start any end");
            definition.inputs().forEach(input -> flow.join("any " + input.name() + ">it"));
            JsonNode validation = flow.validation();
            assertThat(validation.path("errors").toString())
                    .as(definition.type())
                    .isEqualTo("[]");
        }
    }

    @Test
    void theEngineDoesNotStartWithoutAnExecutorForEveryType() {
        assertThatThrownBy(() -> new Engine(backend.variables(), List.of())).hasMessageContaining("rag.retrieve");
    }
}
