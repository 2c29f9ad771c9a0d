package dev.chartermcp.oauth.provider;

import static dev.chartermcp.testing.OAuthClient.parameterOf;
import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.jose.JOSEException;
import dev.chartermcp.core.auth.ServerKeys;
import dev.chartermcp.core.store.Store;
import dev.chartermcp.oauth.OAuthServer;
import dev.chartermcp.spi.Scope;
import dev.chartermcp.testing.Answer;
import dev.chartermcp.testing.FakeBackend;
import dev.chartermcp.testing.OAuthClient;
import dev.chartermcp.testing.TestServer;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;
import tools.jackson.databind.JsonNode;

class BrokerTest {
    private static FakeProvider provider;
    private static TestServer server;

    private final OAuthClient oauth = new OAuthClient(server::client);

    @BeforeAll
    static void start() throws JOSEException {
        provider = new FakeProvider();
        server = OAuthServer.start(
                "OAUTH_ISSUER=" + provider.issuer(), "OAUTH_CLIENT_ID=charter", "OAUTH_CLIENT_SECRET=s");
    }

    @AfterAll
    static void stop() throws IOException {
        server.close();
        provider.close();
    }

    @BeforeEach
    void reset() {
        provider.offersOfflineAccess = true;
        provider.fault = null;
        provider.tokenDelay = Duration.ofMillis(20);
    }

    @Test
    void theProvidersUserBecomesTheCaller() throws JOSEException {
        JsonNode user = oauth.using(tokens()).at("/oauth/userinfo").get().json();

        assertThat(Stream.of("sub", "organization_id", "scope_type")
                        .map(field -> user.path(field).asString()))
                .containsExactly("ann", "acme", "user");
    }

    @ParameterizedTest(name = "an ID token with {0} is a 403 page")
    @ValueSource(
            strings = {
                "org_id=",
                "nonce=replayed",
                "aud=another-client",
                "azp=another-client",
                "iss=https://other.example"
            })
    void refused(String claim) throws JOSEException {
        Answer page = signIn("desk:read", claim);

        assertThat(page.status()).isEqualTo(403);
        assertThat(page.header("Location")).isNull();
    }

    @Test
    @DisplayName("the provider's answer counts only after consent, in the same browser, and once")
    void confusedDeputy() throws JOSEException {
        Answer page = oauth.authorize();
        String unapproved =
                page.text().split("name=\"sign_in\" value=\"", -1)[1].split("\"", -1)[0];
        Answer toProvider = oauth.submit(page, "key=dsk_acme");
        String state = parameterOf(toProvider, "state");
        provider.idToken =
                provider.sign(server.clock, "aud=charter", "org_id=acme", "nonce=" + parameterOf(toProvider, "nonce"));

        assertThat(callback(unapproved, page).status()).isEqualTo(403);
        assertThat(callback(state, oauth.authorize()).status()).isEqualTo(403);
        assertThat(callback(state, page).status()).isEqualTo(303);
        assertThat(callback(state, page).status()).isEqualTo(403);
    }

    @Test
    void aRefusedNotesUserLosesEveryGrant() throws JOSEException {
        ServerKeys keys = server.bean(ServerKeys.class);
        String key = keys.create("notes", "ann", Set.of(Scope.READ)).block();
        JsonNode one = oauth.redeem(parameterOf(signIn("notes:write"), "code")).json();
        JsonNode other =
                oauth.redeem(parameterOf(signIn("notes:write"), "code")).json();
        assertThat(one.path("scope").asString()).isEqualTo("notes:read");

        keys.revoke(key).block();
        server.backend.answers(200, "{\"allowed\":false}");
        server.clock.advance(Duration.ofMinutes(5));
        assertThat(oauth.using(one).at("/mcp/notes").rpc("ping").status()).isEqualTo(403);

        keys.create("notes", "ann", Scope.ALL).block();
        server.clock.advance(Duration.ofMinutes(1));
        assertThat(oauth.using(other).at("/mcp/notes").rpc("ping").status()).isEqualTo(401);
    }

    @Test
    void anAccountThatIsDisabledAtTheProviderLosesItsGrantAtTheNextRefresh() throws JOSEException {
        JsonNode tokens = oauth.refresh(tokens()).json();
        assertThat(oauth.using(tokens).rpc("ping").status()).isEqualTo(200);
        assertThat(server.bean(Store.class).all("grant").toString()).doesNotContain(provider.refreshTokens);

        provider.refreshTokens.clear();

        assertEnded(tokens);
    }

    @ParameterizedTest(name = "a grant ends when the provider comes to say {0}")
    @ValueSource(strings = {"org_id=another", "sub=bob"})
    void changedClaims(String claim) throws JOSEException {
        JsonNode tokens = tokens();

        provider.idToken = provider.sign(server.clock, "aud=charter", "org_id=acme", claim);

        assertEnded(tokens);
    }

    @Test
    @DisplayName("refreshes at the same moment never present the provider's token twice")
    void atOnce() throws JOSEException {
        JsonNode tokens = tokens();

        List<Answer> answers = Flux.range(0, 4)
                .flatMap(i -> Mono.fromCallable(() -> oauth.refresh(tokens)).subscribeOn(Schedulers.boundedElastic()))
                .collectList()
                .block();

        assertThat(answers).extracting(Answer::status).containsOnly(200);
    }

    @ParameterizedTest(name = "the provider answering {0} {1} is 503 and ends nothing")
    @CsvSource(delimiter = '|', textBlock = """
            500 | {"error":"server_error"}
            400 | {"error":"temporarily_unavailable"}
            400 | {"error":"server_error"}
            403 | {"error":"too_many_requests"}
            408 | {"error":"late"}
            429 | {"error":"slow_down"}
            401 | {"error":"invalid_client"}
            403 | {}
            200 | <html>
            """)
    void outage(int status, String body) throws JOSEException {
        JsonNode tokens = tokens();

        provider.fault = FakeBackend.reply(status, body);
        assertThat(oauth.refresh(tokens).status()).isEqualTo(503);

        provider.fault = null;
        assertThat(oauth.refresh(tokens).status()).isEqualTo(200);
    }

    @Test
    void aSlowProviderIsWaitedFor() throws JOSEException {
        provider.tokenDelay = Duration.ofMillis(3_500);

        assertThat(oauth.using(tokens()).rpc("ping").status()).isEqualTo(200);
    }

    @Test
    void anOutageThatTheProviderReportsToTheBrowserIsNoDenial() {
        Answer page = oauth.authorize();
        String state = parameterOf(oauth.submit(page), "state");

        Answer back = server.client()
                .at("/oauth/callback?error=temporarily_unavailable&state=" + state)
                .with("Cookie", OAuthClient.cookieOf(page))
                .get();

        assertThat(parameterOf(back, "error")).isEqualTo("temporarily_unavailable");
    }

    @Test
    void withoutARefreshTokenFromTheProviderASignInLastsADay() throws JOSEException {
        assertThat(parameterOf(oauth.submit(oauth.authorize()), "scope")).contains("offline_access");
        provider.offersOfflineAccess = false;
        assertThat(parameterOf(oauth.submit(oauth.authorize()), "scope")).doesNotContain("offline_access");
        JsonNode tokens = tokens();

        server.clock.advance(Duration.ofHours(24).minusMinutes(5));
        JsonNode last = oauth.refresh(tokens).json();
        assertThat(oauth.using(last).rpc("ping").status()).isEqualTo(200);

        server.clock.advance(Duration.ofMinutes(5));
        assertEnded(last);
    }

    private void assertEnded(JsonNode tokens) {
        assertThat(oauth.refresh(tokens).json().path("error").asString("")).isEqualTo("invalid_grant");
        assertThat(oauth.using(tokens).rpc("ping").status()).isEqualTo(401);
    }

    private JsonNode tokens() throws JOSEException {
        return oauth.redeem(parameterOf(signIn("desk:read"), "code")).json();
    }

    private Answer signIn(String scope, String... claims) throws JOSEException {
        return provider.signIn(server, oauth, scope, claims);
    }

    private static Answer callback(String state, Answer pageOfBrowser) {
        return server.client()
                .at("/oauth/callback?code=c&state=" + state)
                .with("Cookie", OAuthClient.cookieOf(pageOfBrowser))
                .get();
    }
}
