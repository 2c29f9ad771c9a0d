package dev.chartermcp.core.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.testing.Answer;
import dev.chartermcp.testing.EventScripts;
import dev.chartermcp.testing.FakeBackend;
import dev.chartermcp.testing.TestClient;
import dev.chartermcp.testing.TestServer;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** The desk declares {@code /progress/{id}} beside {@code get_execution_status}. */
class EventRoutesTest {
    private static final String PATH = "/mcp/progress/ex_1";

    private final TestServer server = TestServer.shared();

    @ParameterizedTest
    @ValueSource(strings = {PATH, "/progress/ex_1"})
    void itsEventsAreMadeAsTheCaller(String path) {
        server.backend.answers(200, "{\"id\":\"ex_1\",\"status\":\"running\"}");

        Answer stream = server.client().at(path).as("dsk_acme_ann").get();

        assertThat(EventScripts.received(stream)).map(JsonNode::asString).containsExactly("full", "running");
        assertThat(stream.header("Cache-Control")).isEqualTo("no-store");
        assertThat(server.backend.calls())
                .extracting(call -> call.target() + " " + call.headers().get("X-MCP-User-Id"))
                .containsExactly("/api/executions/ex_1 ann");
    }

    @Test
    void itAsksOfACallerWhatItsToolDoes() {
        TestClient stranger = server.client().at(PATH);

        assertThat(stranger.get().status()).isEqualTo(401);
        assertThat(stranger.as("dsk_bad").get().status()).isEqualTo(401);
        assertThat(stranger.as(FakeBackend.SERVICE_KEY).get().status()).isEqualTo(403);
        assertThat(server.backend.calls()).isEmpty();
    }

    @Test
    void aFailureBeforeTheFirstEventHasItsOwnStatus() {
        server.backend.answers(404, "{\"error\":\"No such run\"}");

        assertThat(server.client().at(PATH).as("dsk_acme").get().status()).isEqualTo(404);
        assertThat(server.backend.calls()).hasSize(1);
    }

    @Test
    void itIsSwitchedOffWithItsToolAndAbsentWithoutItsCatalogue() throws IOException {
        try (var other = new TestServer("TOOLS_DISABLED=get_execution_status")) {
            Answer refused = other.client().at(PATH).as("dsk_acme").get();

            assertThat(refused.status()).isEqualTo(403);
            assertThat(refused.text()).contains("FEATURE_DISABLED", "get_execution_status");

            other.restart("DESK_ADDRESS=", "DESK_SERVICE_KEY=", "NOTES_URL={backend}", "NOTES_TOKEN=notes-token");
            assertThat(other.client().at(PATH).as("dsk_acme").get().status()).isEqualTo(404);
            assertThat(other.backend.calls()).isEmpty();
        }
    }
}
