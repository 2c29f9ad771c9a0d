package dev.chartermcp.core.backend;

import static dev.chartermcp.testing.FakeBackend.reply;
import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.testing.Answer;
import dev.chartermcp.testing.FakeBackend;
import dev.chartermcp.testing.TestClient;
import dev.chartermcp.testing.TestServer;
import java.io.IOException;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import reactor.netty.Connection;
import tools.jackson.databind.JsonNode;

/** A result says what really happened, and whether the call may be repeated. */
class OutcomesTest {
    private static final String NEW_AGENT = "{\"name\":\"n\"}";
    private static final String AGENT = "{\"agentId\":\"a\"}";

    private final TestServer server = TestServer.shared();
    private final FakeBackend backend = server.backend;
    private final TestClient client = server.client().as("dsk_org" + UUID.randomUUID());

    @ParameterizedTest(name = "{0} {1}")
    @CsvSource(delimiter = '|', textBlock = """
            502 | <html>Bad gateway</html>
            503 | upstream connect error or disconnect/reset before headers
            504 | ''
            504 | {"error":"Timed out","code":"GATEWAY_TIMEOUT"}
            524 | {"message":"A timeout occurred"}
            """)
    void aGatewaysErrorLeavesAWritesOutcomeUnknown(int status, String body) {
        backend.answers(status, body);

        assertThat(client.call("create_agent", NEW_AGENT).errorCode()).isEqualTo("BACKEND_OUTCOME_UNKNOWN");
        assertThat(backend.calls()).hasSize(1);
        assertThat(client.call("get_agent", AGENT).toolError().toString())
                .contains("Try again")
                .doesNotContain("UNKNOWN");
    }

    @ParameterizedTest(name = "{0} {1}")
    @CsvSource(delimiter = '|', textBlock = """
            500 | ''                                         | BACKEND_ERROR
            502 | {"error":"No answer","code":"MODEL_ERROR"} | MODEL_ERROR
            """)
    void theBackendsOwnFailureOfAWriteDoesNotInviteARepeat(int status, String body, String code) {
        backend.answers(status, body);

        JsonNode error = client.call("create_agent", NEW_AGENT).toolError();

        assertThat(error.path("code").asString()).isEqualTo(code);
        assertThat(error.path("hint").asString()).contains("before you repeat it");
    }

    @Test
    void aWriteWhoseReplyIsTooLargeIsNotToBeRepeatedWithLess() {
        backend.answers(201, "x".repeat(17 << 20));

        assertThat(client.call("create_agent", NEW_AGENT).text())
                .contains("had carried out")
                .doesNotContain("Ask for less");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"success\":false,\"message\":\"Quota reached\"}",
                "{\"success\":false,\"error\":{\"reason\":\"Quota reached\"},\"message\":\"Quota reached\"}",
                "{\"success\":false,\"errors\":[\"Quota reached\"]}"
            })
    void aSuccessThatSaysItFailedIsAnError(String body) {
        backend.answers(200, body);
        String document = "{\"filename\":\"f\",\"content\":\"t\"}";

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
    void aRecordMayHaveASuccessFieldOfItsOwn() {
        backend.answers(200, "{\"id\":\"a\",\"name\":\"n\",\"success\":false}");

        assertThat(client.call("get_agent", AGENT).result().path("success").asBoolean())
                .isFalse();
    }

    @Test
    void aRunThatFailedAsItStartedIsAnError() {
        backend.answers(200, "{\"executionId\":\"ex_1\",\"status\":\"failed\",\"error\":\"No trigger\"}");

        JsonNode error =
                client.call("execute_workflow", "{\"workflowId\":\"w\"}").toolError();

        assertThat(error.toString()).contains("TASK_FAILED", "No trigger", "get_execution_status");
        assertThat(error.at("/details/executionId").asString()).isEqualTo("ex_1");
    }

    @Test
    void aGetThatConsumesWhatItReturnsIsNeverResent() throws IOException {
        try (var notes = new TestServer("NOTES_URL={backend}", "NOTES_TOKEN=token", "ALLOW_DEV_KEY=true")) {
            notes.backend.answers((request, response) ->
                    response.withConnection(Connection::dispose).then());

            Answer answer = notes.client().at("/mcp/notes").as("dev-api-key").call("take_reminders", "{}");

            assertThat(answer.errorCode()).isEqualTo("BACKEND_OUTCOME_UNKNOWN");
            assertThat(notes.backend.calls()).hasSize(1);
        }
    }

    @Test
    void theReadBeforeAnEditIsResent() {
        backend.answers((request, response) -> backend.calls().size() == 1
                ? response.withConnection(Connection::dispose).then()
                : reply(200, FakeBackend.AGENT).answer(request, response));

        client.call("attach_server", "{\"agentId\":\"a\",\"name\":\"s\",\"url\":\"https://s.example\"}")
                .result();

        assertThat(backend.calls())
                .extracting(FakeBackend.Request::method)
                .startsWith("GET", "GET")
                .hasSize(3);
    }
}
