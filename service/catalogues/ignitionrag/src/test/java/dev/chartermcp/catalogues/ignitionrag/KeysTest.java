package dev.chartermcp.catalogues.ignitionrag;

import static dev.chartermcp.testing.FakeBackend.reply;
import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.testing.Answer;
import dev.chartermcp.testing.FakeBackend;
import dev.chartermcp.testing.TestClient;
import dev.chartermcp.testing.TestServer;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The backend's keys, and the identity that it is told. */
class KeysTest {

    private final TestServer server = TestServer.shared();
    private final FakeBackend backend = server.backend;
    private final String organization = "org" + UUID.randomUUID();
    private final TestClient client = server.client().as("ign_" + organization + "_ann");

    @Test
    void theBackendGetsOurKeyAndTheCallersScopeButNeverTheCallersKey() {
        client.with("X-MCP-Scope-Type", "organization")
                .with("X-Organization-Id", "other")
                .call(
                        "get_agent",
                        "{\"agentId\":\"agent_1\",\"organizationId\":\"other\",\"scopeType\":\"organization\"}")
                .result();

        FakeBackend.Request call = backend.calls().get(0);
        assertThat(call.target()).isEqualTo("/api/internal/mcp/agents/agent_1");
        assertThat(call.headers().get("Authorization")).isEqualTo("Bearer " + FakeBackend.SERVICE_KEY);
        assertThat(call.headers().get("X-MCP-Organization-Id")).isEqualTo(organization);
        assertThat(call.headers().get("X-MCP-User-Id")).isEqualTo("ann");
        assertThat(call.headers().get("X-MCP-Scope-Type")).isEqualTo("user");
        assertThat(call.headers().entries().toString()).doesNotContain("ign_");
        assertThat(backend.validations().get(0).headers().entries().toString()).doesNotContain("ign_");
    }

    @ParameterizedTest(name = "validate-key answers {0} {1}")
    @CsvSource(delimiter = '|', textBlock = """
            401 | {"error":"x","code":"INVALID_API_KEY"}                  | 401 | INVALID_API_KEY
            200 | {"valid":false,"organizationId":"o","userId":"u"}       | 401 | INVALID_API_KEY
            200 | {"valid":"false","organizationId":"o","userId":"u"}     | 401 | INVALID_API_KEY
            403 | {"error":"x","code":"FEATURE_NOT_AVAILABLE"}            | 403 | FEATURE_NOT_AVAILABLE
            401 | {"error":"x","code":"INVALID_SERVICE_KEY"}              | 503 | SERVICE_UNAVAILABLE
            500 | {"error":"x"}                                           | 503 | SERVICE_UNAVAILABLE
            404 | nothing here                                            | 503 | SERVICE_UNAVAILABLE
            200 | <html>                                                  | 503 | SERVICE_UNAVAILABLE
            """)
    void refusalsAndOutagesAreToldApart(int backendStatus, String body, int status, String code) {
        backend.validates(reply(backendStatus, body));

        Answer answer = client.rpc("tools/list");

        assertThat(answer.status()).isEqualTo(status);
        assertThat(answer.json().path("code").asString()).isEqualTo(code);
        assertThat(answer.json().path("requestId").asString()).isEqualTo(answer.header("X-Request-Id"));
    }
}
