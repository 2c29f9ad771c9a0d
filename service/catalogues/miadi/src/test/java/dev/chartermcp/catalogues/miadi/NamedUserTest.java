package dev.chartermcp.catalogues.miadi;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.testing.TestClient;
import dev.chartermcp.testing.TestServer;
import java.io.IOException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** A session tool acts for its caller, so a call that means someone else must not go ahead. */
class NamedUserTest {
    private static final TestServer SERVER = new TestServer(
            "BACKEND_URL=", "MCP_API_KEY=", "EH_API_URL={backend}", "EH_TOKEN=writer-token", "ALLOW_DEV_KEY=true");

    private final TestClient client = SERVER.client().at("/mcp/miadi").as("dev-api-key");

    @BeforeEach
    void forget() {
        SERVER.backend.reset();
    }

    @AfterAll
    static void stop() throws IOException {
        SERVER.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            miadi-start-session | {"persona":"p","mode":"m","userId":"eve"} | userId
            miadi-list-sessions | {"userId":"eve"}                          | userId
            miadi-end-session   | {"sessionId":"s1","userId":"eve"}         | userId
            miadi-list-sessions | {"organizationId":"acme"}                 | organizationId
            """)
    void namingSomeoneElseIsRefusedBeforeAnythingIsSent(String tool, String arguments, String field) {
        JsonNode error = client.call(tool, arguments).toolError();
        assertThat(error.path("code").asString()).isEqualTo("INVALID_ARGUMENTS");
        assertThat(error.path("error").asString()).startsWith(field + " is not the caller's own");
        assertThat(SERVER.backend.calls()).isEmpty();
    }

    @Test
    void aResultDoesNotEchoTheServersCredential() {
        SERVER.backend.answers(200, "{\"sessions\":[],\"seen\":\"Bearer writer-token\"}");
        assertThat(client.call("miadi-list-sessions", "{\"userId\":\"dev-user\"}")
                        .result()
                        .path("seen")
                        .asString())
                .isEqualTo("Bearer [secret]");
    }
}
