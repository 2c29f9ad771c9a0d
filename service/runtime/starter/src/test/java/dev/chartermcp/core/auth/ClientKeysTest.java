package dev.chartermcp.core.auth;

import static dev.chartermcp.testing.FakeBackend.reply;
import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.testing.Answer;
import dev.chartermcp.testing.FakeBackend;
import dev.chartermcp.testing.TestClient;
import dev.chartermcp.testing.TestServer;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

class ClientKeysTest {
    private static final String AGENT = "{\"agentId\":\"agent_1\"}";

    private final TestServer server = TestServer.shared();
    private final FakeBackend backend = server.backend;
    private final String organization = "org" + UUID.randomUUID();
    private final TestClient client = server.client().as("dsk_" + organization + "_ann");

    @Test
    void theBackendGetsOurKeyAndTheCallersScopeButNeverTheCallersKey() {
        client.with("X-MCP-Scope-Type", "organization")
                .with("X-Organization-Id", "other")
                .call(
                        "get_agent",
                        "{\"agentId\":\"agent_1\",\"organizationId\":\"other\",\"scopeType\":\"organization\"}")
                .result();

        FakeBackend.Request call = backend.calls().get(0);
        assertThat(call.target()).isEqualTo("/api/agents/agent_1");
        assertThat(call.headers().get("Authorization")).isEqualTo("Bearer " + FakeBackend.SERVICE_KEY);
        assertThat(call.headers().get("X-MCP-Organization-Id")).isEqualTo(organization);
        assertThat(call.headers().get("X-MCP-User-Id")).isEqualTo("ann");
        assertThat(call.headers().get("X-MCP-Scope-Type")).isEqualTo("user");
        assertThat(call.headers().entries().toString()).doesNotContain("dsk_");
        assertThat(backend.validations().get(0).headers().entries().toString()).doesNotContain("dsk_");
    }

    @Test
    void aKeyIsTrustedForAMinuteAndNoLonger() {
        client.rpc("ping");
        backend.validates(reply(200, "{\"valid\":false}"));
        server.clock.advance(Duration.ofSeconds(45));
        assertThat(client.rpc("ping").status()).isEqualTo(200);

        server.clock.advance(Duration.ofSeconds(16));
        assertThat(client.rpc("ping").status()).isEqualTo(401);
    }

    @Test
    void manyRequestsWithOneNewKeyMakeOneCheck() {
        var owner = reply(200, "{\"organizationId\":\"o\",\"userId\":\"u\"}");
        backend.validates(
                (request, response) -> Mono.delay(Duration.ofMillis(200)).then(owner.answer(request, response)));

        assertThat(Flux.range(0, 20)
                        .flatMap(i -> client.callLater("get_agent", AGENT))
                        .map(Answer::status)
                        .collectList()
                        .block())
                .containsOnly(200);
        assertThat(backend.validations()).hasSize(1);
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

    @Test
    void aRefusalWithNoCodeIsOursOnlyIfOurKeyAloneIsRefusedToo() {
        backend.validates(reply(401, "{\"error\":\"Unauthorized\"}"));
        assertThat(client.rpc("ping").status()).isEqualTo(401);

        backend.answers(401, "{\"error\":\"Unauthorized\"}");
        assertThat(client.rpc("ping").status()).isEqualTo(503);

        backend.answers(502, "Bad gateway");
        assertThat(client.rpc("ping").status()).isEqualTo(503);
    }

    @Test
    void aKeyWithNoStatedScopeGetsUserScope() {
        backend.validates(reply(200, "{\"organizationId\":\"o\",\"userId\":\"u\"}"));

        client.call("get_agent", AGENT).result();

        assertThat(backend.calls().get(0).headers().get("X-MCP-Scope-Type")).isEqualTo("user");
    }

    @Test
    void ourKeyRefusedInAToolCallIs503() {
        backend.answers(401, "{\"error\":\"Unauthorized\"}");

        assertThat(client.call("get_agent", AGENT).status()).isEqualTo(503);
    }

    @Test
    @DisplayName("an outage is 503 with no challenge, and the same key works afterwards")
    void outage() {
        backend.validates((request, response) ->
                response.withConnection(connection -> connection.dispose()).then());
        Answer during = client.rpc("ping");
        backend.reset();

        assertThat(during.status()).isEqualTo(503);
        assertThat(during.header("Retry-After")).isNotNull();
        assertThat(during.header("WWW-Authenticate")).isNull();
        assertThat(client.rpc("ping").status()).isEqualTo(200);
    }

    @ParameterizedTest(name = "a key that maps to {0} is 403")
    @ValueSource(
            strings = {
                "{\"valid\":true}",
                "{\"organizationId\":\"\",\"userId\":\"u\"}",
                "{\"organizationId\":\"o\",\"scopeType\":\"user\"}",
                "{\"organizationId\":\"o\",\"userId\":\"u\",\"scopeType\":\"team\"}",
                "{\"organizationId\":\"o\\r\\nX: y\",\"userId\":\"u\"}"
            })
    void noTenant(String owner) {
        backend.validates(reply(200, owner));

        assertThat(client.call("get_agent", AGENT).status()).isEqualTo(403);
        assertThat(backend.calls()).isEmpty();
    }

    @Test
    @DisplayName("interleaved calls with one id each keep their own caller")
    void interleaved() {
        backend.answers((request, response) -> Mono.delay(
                        Duration.ofMillis(request.target().hashCode() & 15))
                .then(reply(
                                200,
                                "{\"id\":\"a\",\"name\":\"%s\"}"
                                        .formatted(request.headers().get("X-MCP-User-Id")))
                        .answer(request, response)));

        List<Boolean> ownAnswer = Flux.range(0, 100)
                .flatMap(i -> server.client()
                        .as("dsk_shared_user" + i % 5)
                        .callLater("get_agent", "{\"agentId\":\"a" + i + "\"}")
                        .map(answer -> answer.result().path("name").asString().equals("user" + i % 5)))
                .collectList()
                .block();

        assertThat(ownAnswer).hasSize(100).containsOnly(true);
    }

    @Test
    void aCredentialOfNoKnownFormNeverReachesTheBackend() {
        assertThat(server.client().rpc("initialize").status()).isEqualTo(401);
        assertThat(server.client().as("sk-somebody-elses").rpc("initialize").status())
                .isEqualTo(401);
        assertThat(server.client()
                        .with("Authorization", "Basic aTpq")
                        .rpc("ping")
                        .status())
                .isEqualTo(401);
        assertThat(backend.validations()).isEmpty();
    }

    @Test
    void aKeyIsReadAsPeopleSendIt() {
        assertThat(server.client()
                        .with("Authorization", "bearer  dsk_acme")
                        .rpc("ping")
                        .status())
                .isEqualTo(200);
        assertThat(server.client().with("X-API-Key", "dsk_acme").rpc("ping").status())
                .isEqualTo(200);
    }
}
