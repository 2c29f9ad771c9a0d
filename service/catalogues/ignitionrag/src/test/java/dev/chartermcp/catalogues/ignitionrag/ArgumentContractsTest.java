package dev.chartermcp.catalogues.ignitionrag;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.testing.FakeBackend;
import dev.chartermcp.testing.TestClient;
import dev.chartermcp.testing.TestServer;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** What the contracts accept, and what a mode or an opt-in toolset hides. */
class ArgumentContractsTest {
    private final TestServer server = TestServer.shared();
    private final FakeBackend backend = server.backend;
    private final TestClient client = server.client().as("ign_acme");

    @ParameterizedTest
    @CsvSource({"temperature, 0.7, 70", "temperature, 1, 100", "temperature, '\"1.5\"', 150", "scoreThreshold, 0.35, 35"
    })
    void aFractionWhereHundredthsAreCountedIsRefusedWithWhatToWrite(String field, String given, String meant) {
        Map.of("create_agent", "name", "update_agent", "agentId").forEach((tool, required) -> {
            String arguments = "{\"%s\":\"a\",\"%s\":%s}".formatted(required, field, given);

            assertThat(client.call(tool, arguments).toolError().path("error").asString())
                    .contains(field, "write " + meant + ".");
        });
        assertThat(backend.calls()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"0", "3", "70.5", "200"})
    void hundredthsAreSentAsTheyAre(String temperature) {
        client.call("create_agent", "{\"name\":\"a\",\"temperature\":%s}".formatted(temperature))
                .result();

        assertThat(backend.calls().get(0).body()).contains("\"temperature\":" + temperature);
    }

    @Test
    @DisplayName("a tool that is not listed is unknown, and the backend sees nothing")
    void unlisted() {
        JsonNode answer = client.call("list_data_connectors", "{}").json();

        assertThat(answer.at("/error/code").asInt()).isEqualTo(-32602);
        assertThat(backend.calls()).isEmpty();
    }

    @Test
    void saasModeHidesRefusesAndStripsTheModelFields() throws IOException {
        try (var saas = new TestServer("PLATFORM_MODE=saas")) {
            TestClient managed = saas.client().as("ign_acme");
            saas.backend.answers(200, "{\"id\":\"a\",\"name\":\"n\",\"model\":\"m\",\"llmConfigId\":\"c\"}");

            assertThat(managed.rpc("tools/list").text()).doesNotContain("llmConfigId", "list_llm_configs");
            assertThat(managed.call("create_agent", "{\"name\":\"n\",\"model\":\"m\"}")
                            .errorCode())
                    .isEqualTo("FEATURE_NOT_AVAILABLE");
            assertThat(saas.backend.calls()).isEmpty();
            assertThat(managed.call("get_agent", "{\"agentId\":\"a\"}").result().propertyNames())
                    .doesNotContain("model", "llmConfigId");
            assertThat(managed.at("/mcp/tools/list").post("{}").status()).isEqualTo(403);
        }
    }
}
