package dev.chartermcp.catalogues.ignitionrag;

import static dev.chartermcp.testing.FakeBackend.reply;
import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.common.Json;
import dev.chartermcp.testing.Answer;
import dev.chartermcp.testing.FakeBackend;
import dev.chartermcp.testing.TestClient;
import dev.chartermcp.testing.TestServer;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import reactor.netty.Connection;

/** How the contracts and handlers read the backend's answers. */
class BackendHabitsTest {
    private static final String AGENT = "{\"agentId\":\"a\"}";

    private final TestServer server = TestServer.shared();
    private final FakeBackend backend = server.backend;
    private final TestClient client = server.client().as("ign_org" + UUID.randomUUID());

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"success\":false,\"message\":\"Quota reached\"}",
                "{\"success\":false,\"error\":{\"reason\":\"Quota reached\"},\"message\":\"Quota reached\"}",
                "{\"success\":false,\"errors\":[\"Quota reached\"]}"
            })
    void aSuccessThatSaysItFailedIsAnError(String body) {
        backend.answers(200, body);
        String document = "{\"collectionId\":\"c\",\"filename\":\"f\",\"content\":\"t\"}";

        assertThat(client.call("ingest_document", document).toolError().toString())
                .contains("Quota reached");
        assertThat(client.call("get_agent", AGENT).toolError().toString()).contains("Quota reached");
        assertThat(client.call("get_execution_status", "{\"executionId\":\"e\"}")
                        .toolError()
                        .toString())
                .as("through a generated client")
                .contains("Quota reached");
    }

    @Test
    void aFailedIngestionSaysWhyWithoutAProvidersKeyAndACrashSaysNothing() {
        String page = "{\"collectionId\":\"c\",\"url\":\"https://a.example\"}";
        backend.answers(500, "{\"success\":false,\"error\":\"Embedding refused sk-proj-1a\"}");
        assertThat(client.call("ingest_url", page).toolError().path("error").asString())
                .isEqualTo("Embedding refused [secret]");

        backend.answers(500, "{\"error\":\"Embedding refused sk-proj-1a\"}");
        assertThat(client.call("ingest_url", page).toolError().toString()).doesNotContain("Embedding");
    }

    @Test
    void aRunThatHasSucceededHasEnded() {
        backend.answers(200, "{\"id\":\"e\",\"status\":\"succeeded\",\"output\":1}");

        assertThat(client.call("get_execution_status", "{\"executionId\":\"e\",\"waitSeconds\":5}")
                        .result()
                        .propertyNames())
                .contains("output")
                .doesNotContain("hint");
        assertThat(backend.calls()).hasSize(1);
    }

    @Test
    void theReadBeforeAnEditIsResent() {
        backend.answers((request, response) -> backend.calls().size() == 1
                ? response.withConnection(Connection::dispose).then()
                : reply(200, FakeBackend.AGENT).answer(request, response));

        client.call("attach_mcp_server_to_agent", "{\"agentId\":\"a\",\"name\":\"s\",\"url\":\"https://s.example\"}")
                .result();

        assertThat(backend.calls())
                .extracting(FakeBackend.Request::method)
                .startsWith("GET", "GET")
                .hasSize(3);
    }

    @Test
    void aSecretThatTheBackendEchoesInAnErrorIsWithheld() {
        backend.answers((request, response) -> (request.method().equals("GET")
                        ? reply(200, "{\"id\":\"a\",\"name\":\"n\"}")
                        : reply(
                                422,
                                Json.object()
                                        .put("error", "Bad " + request.body())
                                        .put("sent", request.body())
                                        .toString()))
                .answer(request, response));

        Answer answer = client.call(
                "attach_mcp_server_to_agent",
                "{\"agentId\":\"a\",\"name\":\"s\",\"url\":\"https://s.example\",\"token\":\"hunter2\"}");

        assertThat(answer.text()).contains("s.example", "[secret]").doesNotContain("hunter2");
    }

    @Test
    void aCodeOfThePlatformsGetsItsOwnHint() {
        backend.answers(403, "{\"error\":\"Too many\",\"code\":\"LIMIT_EXCEEDED\"}");

        assertThat(client.call("get_agent", AGENT).toolError().path("hint").asString())
                .contains("quota is used up");
    }
}
