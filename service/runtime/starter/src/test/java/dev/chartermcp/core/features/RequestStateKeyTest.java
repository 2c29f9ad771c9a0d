package dev.chartermcp.core.features;

import static dev.chartermcp.testing.ModernClient.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.testing.FakeBackend;
import dev.chartermcp.testing.ModernClient;
import dev.chartermcp.testing.TestServer;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class RequestStateKeyTest {
    private static final String DELETE = "{'name': 'delete_agent', 'arguments': {'agentId': 'agent_1'}}";

    @Test
    void theStateOutlivesTheBackendsCredentialButNotJwtSecret() throws IOException {
        try (var server = new TestServer("JWT_SECRET=" + "a".repeat(32))) {
            ObjectNode consent = consentFrom(server);

            server.restart("DESK_SERVICE_KEY=another-service-key");
            send(server, consent);
            assertThat(server.backend.calls()).map(FakeBackend.Request::method).containsExactly("DELETE");

            server.restart("DESK_SERVICE_KEY=" + FakeBackend.SERVICE_KEY, "JWT_SECRET=" + "b".repeat(32));
            assertThat(send(server, consent).at("/error/code").asInt()).isEqualTo(-32602);
        }
    }

    @Test
    void knowingTheBackendsCredentialIsNotEnoughToCheckAState() throws IOException {
        try (var server = new TestServer();
                var guesser = new TestServer()) {
            ObjectNode consent = consentFrom(server);

            assertThat(send(guesser, consent).at("/error/code").asInt()).isEqualTo(-32602);
            send(server, consent);
            assertThat(server.backend.calls()).map(FakeBackend.Request::method).containsExactly("DELETE");
        }
    }

    private static ObjectNode consentFrom(TestServer server) {
        return json(DELETE)
                .set("requestState", send(server, json(DELETE)).at("/result/requestState"))
                .set("inputResponses", json("{'confirm': {'action': 'accept', 'content': {'confirm': true}}}"));
    }

    private static JsonNode send(TestServer server, ObjectNode params) {
        return new ModernClient(server, "dsk_acme_ann", "{'elicitation': {'form': {}}}").send("tools/call", params);
    }
}
