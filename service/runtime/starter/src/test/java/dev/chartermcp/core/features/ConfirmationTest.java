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

class ConfirmationTest {
    private static final String FORMS = "{'elicitation': {'form': {}}}";
    private static final String DELETE = "{'name': 'delete_agent', 'arguments': {'agentId': 'agent_1'}}";

    private static final String SECRET = "JWT_SECRET=" + "s".repeat(32);

    private final TestServer server = TestServer.shared();
    private final ModernClient ann = new ModernClient(server, "dsk_acme_ann", FORMS);

    @Test
    void consentIsGoodOnAnotherReplicaButForNoOtherUser() throws IOException {
        try (TestServer first = new TestServer(SECRET);
                TestServer replica = new TestServer(SECRET)) {
            JsonNode asked = new ModernClient(first, "dsk_acme_ann", FORMS)
                    .send("tools/call", DELETE)
                    .path("result");
            assertThat(asked.at("/inputRequests/confirm/params/message").asString())
                    .contains("agentId: \"agent_1\"");
            assertThat(first.backend.calls()).isEmpty();

            assertThat(new ModernClient(replica, "dsk_acme_bob", FORMS)
                            .send("tools/call", answer(asked, true))
                            .at("/error/code")
                            .asInt())
                    .isEqualTo(-32602);
            assertThat(replica.backend.calls()).isEmpty();

            new ModernClient(replica, "dsk_acme_ann", FORMS).send("tools/call", answer(asked, true));
            assertThat(replica.backend.calls()).map(FakeBackend.Request::method).containsExactly("DELETE");
        }
    }

    @Test
    void aRefusalChangesNothing() {
        JsonNode refused =
                ann.send("tools/call", answer(ann.send("tools/call", DELETE).path("result"), false));

        assertThat(refused.at("/result/content/0/text").asString()).contains("NOT_CONFIRMED");
        assertThat(server.backend.calls()).isEmpty();
    }

    @Test
    void nobodyIsAskedAboutAReadOrAnInvalidCall() {
        assertThat(ann.send("tools/call", "{'name': 'get_agent', 'arguments': {'agentId': 'a'}}")
                        .path("result")
                        .has("structuredContent"))
                .isTrue();
        assertThat(ann.send("tools/call", "{'name': 'delete_agent'}")
                        .at("/result/content/0/text")
                        .asString())
                .contains("INVALID_ARGUMENTS");
    }

    @Test
    void aClientThatCannotAskIsServedAtOnce() {
        new ModernClient(server, "dsk_acme_ann", "{}").send("tools/call", DELETE);

        assertThat(server.backend.calls()).map(FakeBackend.Request::method).containsExactly("DELETE");
    }

    private static ObjectNode answer(JsonNode asked, boolean confirm) {
        return json(DELETE)
                .set("requestState", asked.path("requestState"))
                .set(
                        "inputResponses",
                        json("{'confirm': {'action': 'accept', 'content': {'confirm': " + confirm + "}}}"));
    }
}
