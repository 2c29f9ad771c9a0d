package dev.chartermcp.oauth.provider;

import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.oauth2.sdk.util.MultivaluedMapUtils;
import com.nimbusds.oauth2.sdk.util.URLUtils;
import dev.chartermcp.testing.Answer;
import dev.chartermcp.testing.FakeBackend;
import dev.chartermcp.testing.OAuthClient;
import dev.chartermcp.testing.TestClient;
import dev.chartermcp.testing.TestServer;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import reactor.core.publisher.Flux;

class ExchangeTest {
    private static final String AGENT = "{\"agentId\":\"agent_1\"}";

    private static FakeProvider provider;
    private static TestServer server;

    private final List<Map<String, String>> asked = new CopyOnWriteArrayList<>();

    @BeforeAll
    static void start() throws JOSEException {
        provider = new FakeProvider();
        server = serve(
                "OAUTH_AUDIENCE=charter-api", "DESK_OAUTH_CLIENT_ID=charter", "DESK_OAUTH_CLIENT_SECRET=its-secret");
    }

    @AfterAll
    static void stop() throws IOException {
        server.close();
        provider.close();
    }

    @BeforeEach
    void forget() {
        server.backend.reset();
        provider.exchange = (request, response) -> {
            asked.add(MultivaluedMapUtils.toSingleValuedMap(URLUtils.parseParameters(request.body())));
            return FakeBackend.reply(200, "{\"access_token\":\"traded-%d\",\"expires_in\":300}".formatted(asked.size()))
                    .answer(request, response);
        };
    }

    @Test
    void eachUsersTokenIsTradedOnceAndNeverPassedOn() throws JOSEException {
        List<String> tokens = List.of(tokenOf("ann"), tokenOf("bob"));
        for (String token : tokens) {
            Flux.range(0, 10)
                    .flatMap(n -> server.client().as(token).callLater("get_agent", AGENT))
                    .doOnNext(Answer::result)
                    .blockLast();
        }

        assertThat(asked).map(form -> form.get("subject_token")).isEqualTo(tokens);
        assertThat(asked).map(form -> form.get("audience")).containsOnly("desk-api");
        assertThat(server.backend.calls())
                .map(call -> call.headers().get("X-MCP-User-Id") + " "
                        + call.headers().get("Authorization"))
                .containsOnly("ann Bearer traded-1", "bob Bearer traded-2");
    }

    @Test
    void aTokenThatHasExpiredOrIsRefusedIsTradedAgainOnce() throws JOSEException {
        TestClient ann = server.client().as(tokenOf("ann"));
        ann.call("get_agent", AGENT).result();
        server.clock.advance(Duration.ofMinutes(5));
        server.backend.answers(401, "{\"error\":\"No\"}");

        assertThat(ann.call("get_agent", AGENT).errorCode()).isEqualTo("USER_CREDENTIAL_REFUSED");
        assertThat(sentTo(server)).containsExactly("Bearer traded-1", "Bearer traded-2", "Bearer traded-3");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            200 | {"access_token":"@"} | BACKEND_TOKEN_FAILED
            200 | {"access_token":"t","issued_token_type":"urn:ietf:params:oauth:token-type:refresh_token"} | BACKEND_TOKEN_FAILED
            200 | {"access_token":"a\\r\\nb"} | BACKEND_TOKEN_FAILED
            400 | {"error":"invalid_target"} | BACKEND_TOKEN_FAILED
            503 | @ | BACKEND_TOKEN_FAILED
            400 | {"error":"invalid_grant","error_description":"@ is no good"} | USER_CREDENTIAL_REQUIRED
            """)
    void withoutAGoodTradeNothingIsSent(int status, String body, String code) throws JOSEException {
        String token = tokenOf("ann");
        provider.exchange = FakeBackend.reply(status, body.replace("@", token));

        Answer answer = server.client().as(token).call("get_agent", AGENT);

        assertThat(answer.errorCode()).isEqualTo(code);
        assertThat(answer.text()).doesNotContain(token);
        assertThat(server.backend.calls()).isEmpty();
    }

    @Test
    void aBrokeredSignInTradesTheProvidersTokenUntilItEndsThere() throws JOSEException, IOException {
        provider.offersOfflineAccess = true;
        provider.accessToken = "of-the-provider";
        try (TestServer broker = serve("OAUTH_CLIENT_ID=charter", "OAUTH_CLIENT_SECRET=its-secret")) {
            var oauth = new OAuthClient(broker::client);
            String code = OAuthClient.parameterOf(provider.signIn(broker, oauth, "desk:read"), "code");
            TestClient ann = oauth.using(oauth.redeem(code).json());
            ann.call("get_agent", AGENT).result();

            provider.refreshTokens.clear();
            broker.clock.advance(Duration.ofMinutes(5));

            assertThat(ann.call("get_agent", AGENT).errorCode()).isEqualTo("USER_CREDENTIAL_REQUIRED");
            assertThat(ann.rpc("tools/list").status()).isEqualTo(401);
            assertThat(asked).map(form -> form.get("subject_token")).containsExactly("of-the-provider");
            assertThat(sentTo(broker)).containsExactly("Bearer traded-1");
        }
    }

    private static Stream<String> sentTo(TestServer of) {
        return of.backend.calls().stream().map(call -> call.headers().get("Authorization"));
    }

    private static String tokenOf(String user) throws JOSEException {
        return provider.sign(
                server.clock,
                "sub=" + user,
                "org_id=acme",
                "aud=charter-api",
                "scope=desk:read",
                "jti=" + UUID.randomUUID());
    }

    private static TestServer serve(String... settings) {
        Stream<String> usual =
                Stream.of("OAUTH_ISSUER=" + provider.issuer(), "DESK_ACT_AS=exchange", "DESK_OAUTH_AUDIENCE=desk-api");
        return new TestServer(Stream.concat(usual, Stream.of(settings)).toArray(String[]::new));
    }
}
