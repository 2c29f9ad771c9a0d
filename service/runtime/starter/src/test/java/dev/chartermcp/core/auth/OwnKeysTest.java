package dev.chartermcp.core.auth;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.PlainJWT;
import dev.chartermcp.common.Digests;
import dev.chartermcp.common.Json;
import dev.chartermcp.core.store.Store;
import dev.chartermcp.spi.Scope;
import dev.chartermcp.testing.Answer;
import dev.chartermcp.testing.FakeBackend;
import dev.chartermcp.testing.OAuthClient;
import dev.chartermcp.testing.TestClient;
import dev.chartermcp.testing.TestServer;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.netty.http.server.HttpServerResponse;
import tools.jackson.databind.JsonNode;

/** The desk calls a 401 an outage, and has a service key. The notes beside it share one credential. */
class OwnKeysTest {

    private static final String AGENT = "{\"agentId\":\"agent_1\"}";
    private static final String CHECK = "/api/agents";
    private static final String ANN = "key-of-ann-1";
    private static final TestServer SERVER = new TestServer(
            "DESK_ACT_AS=own-key",
            "DESK_KEY_CHECK=listAgents",
            "DESK_KEY_USER=0.name",
            "NOTES_URL={backend}/notes",
            "NOTES_TOKEN=token-of-notes",
            "METRICS_TOKEN=token-of-metrics",
            "ALLOW_DEV_KEY=true");

    private final Map<String, String> owners = new ConcurrentHashMap<>(Map.of(ANN, "ann", "key-of-bob-1", "bob"));

    @BeforeEach
    void forget() {
        SERVER.clock.advance(Duration.ofMinutes(6));
        SERVER.backend.reset();
        SERVER.backend.answers(this::answer);
    }

    @AfterAll
    static void stop() throws IOException {
        SERVER.close();
    }

    @Test
    void eachCallCarriesItsOwnUsersKeyWhichIsCheckedOnce() {
        List<TestClient> clients =
                List.of(SERVER.client().as(ANN), SERVER.client().with("X-API-Key", "key-of-bob-1"));

        Flux.range(0, 40)
                .flatMap(n -> clients.get(n % 2)
                        .callLater("get_agent", AGENT)
                        .doOnNext(answer -> assertThat(
                                        answer.result().path("name").asString())
                                .isEqualTo((n % 2 == 0 ? "ann" : "bob") + " Bearer [secret]")))
                .blockLast();

        assertThat(SERVER.backend.calls())
                .filteredOn(call -> call.target().equals(CHECK))
                .hasSize(3);
        assertThat(SERVER.backend.calls())
                .filteredOn(call -> !call.target().equals(CHECK))
                .hasSize(40)
                .allMatch(call -> keyOf(call).contains(call.headers().get("X-MCP-User-Id")));
    }

    @ParameterizedTest
    @CsvSource({"Zoë A,Zo%C3%AB%20A", "a%20b,a%2520b", "'',", "holds other-key,"})
    void theUserIsTheNamedFieldOrElseTheKeysHash(String name, String id) {
        owners.put("other-key", name);

        Answer user = SERVER.client().at("/oauth/userinfo").as("other-key").get();

        assertThat(user.json().path("sub").asString())
                .isEqualTo(id == null ? "key-" + Digests.sha256("other-key").substring(0, 32) : id);
    }

    @Test
    void nothingThatIsMeantForThisServerIsForwarded() {
        SERVER.backend.answers(200, "{}");
        String made =
                SERVER.bean(ServerKeys.class).create("notes", "ann", Scope.ALL).block();
        JsonNode tokens = new OAuthClient(SERVER::client).signIn(made, "scope=notes:write");
        String access = tokens.path("access_token").asString();
        String local = SERVER.bean(LocalKey.class).value().orElseThrow().value();
        SERVER.backend.reset();

        for (String ours : List.of(
                made,
                "chk_revoked",
                local,
                "chl_of-another-server",
                DevKey.VALUE,
                FakeBackend.SERVICE_KEY,
                "token-of-notes",
                "token-of-metrics",
                access,
                access.substring(0, 120),
                tokens.path("refresh_token").asString())) {
            for (String form : List.of("%s", "Bearer %s", "\"%s\"", "ann:%s")) {
                Answer answer = SERVER.client().as(form.formatted(ours)).call("get_agent", AGENT);
                assertThat(answer.text())
                        .containsAnyOf("INVALID_API_KEY", "USER_CREDENTIAL_REQUIRED", "ORGANIZATION_REQUIRED");
            }
            var client = new OAuthClient(SERVER::client);
            assertThat(client.submit(client.authorize(), "key=" + ours).status())
                    .isEqualTo(400);
        }
        assertThat(SERVER.backend.calls()).isEmpty();
    }

    @Test
    void theSecretThatFetchesAnotherBackendsTokenIsNotTriedAsAKey() throws IOException {
        try (var other = new TestServer(
                "DESK_ACT_AS=own-key",
                "DESK_KEY_CHECK=listAgents",
                "NOTES_URL={backend}/notes",
                "NOTES_OAUTH_CLIENT_ID=charter",
                "NOTES_OAUTH_CLIENT_SECRET=secret-of-notes",
                "NOTES_OAUTH_TOKEN_URL={backend}/token")) {
            assertThat(other.client()
                            .as("secret-of-notes")
                            .call("get_agent", AGENT)
                            .status())
                    .isEqualTo(401);
            assertThat(other.backend.calls()).isEmpty();
        }
    }

    @Test
    void aKeyIsNotCheckedByAReadThatConsumes() {
        assertThatThrownBy(() -> new TestServer(
                                "NOTES_URL={backend}/notes", "NOTES_ACT_AS=own-key", "NOTES_KEY_CHECK=takeReminders")
                        .close())
                .hasMessageContaining("takeReminders, which may change something");
    }

    @Test
    void aKeyMayBeAJwtUnlessAProviderCouldHaveIssuedIt() throws IOException {
        String jwt =
                new PlainJWT(new JWTClaimsSet.Builder().subject("x".repeat(600)).build()).serialize() + "c2ln";
        owners.put(jwt, "cyd");
        SERVER.client().as(jwt).call("get_agent", AGENT).result();

        try (var other =
                new TestServer("DESK_ACT_AS=own-key", "DESK_KEY_CHECK=listAgents", "OAUTH_ISSUER=http://127.0.0.1:9")) {
            assertThat(other.client().as(jwt).call("get_agent", AGENT).status()).isIn(401, 503);
            assertThat(other.backend.calls()).isEmpty();
        }
    }

    @Test
    void aCheckThatAcceptsAMadeUpKeyAdmitsNobody() {
        SERVER.backend.answers(200, "[]");

        Answer refused = SERVER.client().as(ANN).call("get_agent", AGENT);

        assertThat(refused.status()).isEqualTo(503);
        assertThat(refused.text()).contains("accepts any");
        assertThat(SERVER.backend.calls()).map(OwnKeysTest::keyOf).hasSize(1).doesNotContain(ANN);
    }

    @ParameterizedTest(name = "{0} for a made-up key and {1} for the client's is {2}")
    @CsvSource({
        "401,401,401",
        "403,403,401",
        "401,403,403",
        "401,500,503",
        "401,429,503",
        "401,302,503",
        "404,404,503",
        "500,200,503",
        "400,200,200"
    })
    void onlyARefusalOfTheKeyIsA401(int madeUp, int own, int status) {
        SERVER.backend.answers(
                (request, response) -> FakeBackend.reply(keyOf(request).equals(ANN) ? own : madeUp, "[]")
                        .answer(request, response));

        assertThat(SERVER.client().as(ANN).rpc("tools/list").status()).isEqualTo(status);
    }

    @Test
    void aTypedKeyIsKeptSealedAndRevokingItEndsTheGrant() {
        var client = new OAuthClient(SERVER::client);
        assertThat(client.authorize().text()).contains("your own key or token from Desk");
        JsonNode tokens = client.signIn(" Bearer " + ANN);
        assertThat(client.using(tokens).call("get_agent", AGENT).result().toString())
                .contains("ann Bearer [secret]");
        assertThat(SERVER.bean(Store.class).all("grant").toString())
                .contains("ann")
                .doesNotContain(ANN);

        owners.remove(ANN);

        assertThat(client.using(tokens).call("get_agent", AGENT).toolError().toString())
                .contains("USER_CREDENTIAL_REFUSED", "sign in again", "Unknown: [secret]");
        assertThat(client.using(tokens).call("get_agent", AGENT).status()).isEqualTo(401);
        assertThat(client.refresh(tokens).status()).isEqualTo(400);
    }

    @Test
    void oneUsersRefusalsAreNoOutage() {
        SERVER.backend.answers((request, response) ->
                request.target().equals(CHECK) || !keyOf(request).equals(ANN)
                        ? answer(request, response)
                        : FakeBackend.reply(401, "{}").answer(request, response));

        for (int i = 0; i < 25; i++) {
            assertThat(SERVER.client().as(ANN).call("get_agent", AGENT).errorCode())
                    .isEqualTo("USER_CREDENTIAL_REFUSED");
        }
        SERVER.client().as("key-of-bob-1").call("get_agent", AGENT).result();
    }

    @Test
    void anEventStreamIsOpenedWithTheUsersKey() {
        SERVER.backend.answers((request, response) -> request.target().equals(CHECK)
                ? answer(request, response)
                : FakeBackend.reply(401, "{\"error\":\"%s\"}".formatted(keyOf(request)))
                        .answer(request, response));

        Answer chat = SERVER.client().as(ANN).call("chat_with_agent", "{\"agentId\":\"a\",\"query\":\"Why?\"}");

        assertThat(chat.toolError().toString())
                .contains("USER_CREDENTIAL_REFUSED", "[secret]")
                .doesNotContain(ANN);
        assertThat(SERVER.backend.calls())
                .filteredOn(call -> call.headers().get("Accept").equals("text/event-stream"))
                .map(OwnKeysTest::keyOf)
                .containsExactly(ANN);
    }

    @Test
    void healthAsksWithNoCredential() {
        assertThat(SERVER.client().at("/desk/health").get().status()).isEqualTo(200);
        assertThat(SERVER.backend.calls()).map(OwnKeysTest::keyOf).containsExactly("");
    }

    private Mono<Void> answer(FakeBackend.Request request, HttpServerResponse response) {
        String owner = owners.get(keyOf(request));
        String body = request.target().equals(CHECK)
                ? Json.array().add(Json.object().put("name", owner)).toString()
                : Json.object()
                        .put("id", "agent_1")
                        .put("name", owner + " Bearer " + keyOf(request))
                        .toString();
        return (owner == null
                        ? FakeBackend.reply(
                                401,
                                Json.object()
                                        .put("error", "Unknown: " + keyOf(request))
                                        .toString())
                        : FakeBackend.reply(200, body))
                .answer(request, response);
    }

    private static String keyOf(FakeBackend.Request request) {
        return request.headers().get("Authorization", "").replace("Bearer ", "");
    }
}
