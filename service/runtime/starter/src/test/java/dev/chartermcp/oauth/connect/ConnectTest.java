package dev.chartermcp.oauth.connect;

import static dev.chartermcp.testing.OAuthClient.cookieOf;
import static dev.chartermcp.testing.OAuthClient.parameterOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.core.auth.ServerKeys;
import dev.chartermcp.core.settings.Settings;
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
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import reactor.core.publisher.Flux;

class ConnectTest {
    private static final String AGENT = "{\"agentId\":\"agent_1\"}";
    private static final String FIRST_SECRET = "c".repeat(32);
    private static final String REQUIRED = "USER_CREDENTIAL_REQUIRED";
    private static final TestServer SERVER = serve();

    private final AuthorizingBackend backend = new AuthorizingBackend();
    private final String user = "ann-" + UUID.randomUUID();
    private final String ann = keyOf("acme", user);

    @BeforeEach
    void forget() {
        SERVER.backend.reset();
        SERVER.backend.answers(backend);
    }

    @AfterAll
    static void stop() throws IOException {
        SERVER.close();
    }

    @Test
    void eachUserIsTheAccountThatTheyConnected() {
        String namesake = keyOf("other", user);
        connect(ann, "ann-there");
        assertThat(call(namesake).errorCode()).isEqualTo(REQUIRED);
        connect(namesake, "bob-there");

        assertThat(Stream.of(ann, namesake, keyOf("acme", user)).map(this::accountOf))
                .containsExactly("ann-there", "bob-there", "ann-there");
    }

    @Test
    void noTokenIsInAResultOrTheStore() {
        connect(ann, "ann-there");

        assertThat(call(ann).result().path("name").asString()).isEqualTo("[secret]");
        assertThat(SERVER.bean(Store.class).all("connection").toString())
                .contains(user)
                .doesNotContain("access-", "refresh-");
    }

    @Test
    void theServiceKeyCannotBorrowAConnection() {
        connect(ann, "ann-there");

        Answer answer = SERVER.client()
                .as(FakeBackend.SERVICE_KEY)
                .with("X-Organization-Id", "acme")
                .with("X-User-Id", user)
                .call("get_agent", AGENT);

        assertThat(answer.errorCode()).isEqualTo(REQUIRED);
        assertThat(answer.text()).doesNotContain("link=");
    }

    @Test
    void aLinkIsForItsOwnUserAndWorksOnce() {
        String link = linkFor(ann);
        Answer page = SERVER.client().at(link + ").").get();

        assertThat(submit(page, keyOf("acme", "mallory")).text()).contains("made for another user");
        assertThat(submit(page, keyOf("other", user)).text()).contains("made for another user");
        assertThat(submit(page, "chk_made-up").text()).contains("That key was not accepted");
        assertThat(submit(page, ann).status()).isEqualTo(303);
        assertThat(submit(page, ann).text()).contains("already used");
        assertThat(SERVER.client().at(link).get().status()).isEqualTo(403);
    }

    @Test
    void aLinkExpires() {
        String link = linkFor(ann);
        SERVER.clock.advance(ConnectLinks.LIFETIME.plusSeconds(1));

        assertThat(SERVER.client().at(link).get().text()).contains("has expired");
    }

    @Test
    void onlyTheBrowserThatSignedInCanFinishAndOnlyOnce() {
        Answer page = SERVER.client().at(linkFor(ann)).get();
        Answer otherBrowser = SERVER.client().at(linkFor(ann)).get();
        assertThat(submit(page, otherBrowser, ann).status()).isEqualTo(403);
        Answer toBackend = submit(page, ann);

        assertThat(comeBack(toBackend, otherBrowser, "victim").status()).isEqualTo(403);
        assertThat(call(ann).errorCode()).isEqualTo(REQUIRED);
        assertThat(comeBack(toBackend, page, "ann-there").status()).isEqualTo(200);
        assertThat(comeBack(toBackend, page, "another").status()).isEqualTo(403);
        assertThat(accountOf(ann)).isEqualTo("ann-there");
    }

    @Test
    void aSignInConnectsOnTheWayUnlessItsUserAlreadyHas() {
        var client = new OAuthClient(SERVER::client);
        Answer page = client.authorize();
        Answer toClient = comeBack(client.submit(page, "key=" + ann), page, "ann-there");

        for (String code : List.of(parameterOf(toClient, "code"), client.code(ann))) {
            Answer answer = client.using(client.redeem(code).json()).call("get_agent", AGENT);
            assertThat(answer.result().path("id").asString()).isEqualTo("ann-there");
        }
    }

    @Test
    void aUserWhoSaysNoAtTheBackendGivesTheClientNoCode() {
        var client = new OAuthClient(SERVER::client);
        Answer page = client.authorize();
        String state = parameterOf(client.submit(page, "key=" + ann), "state");

        Answer toClient = callback(page, "error=access_denied&state=" + state);

        assertThat(parameterOf(toClient, "error")).isEqualTo("access_denied");
        assertThat(parameterOf(toClient, "code")).isNull();
    }

    @Test
    void twoReplicasRenewOnce() throws IOException {
        connect(ann, "ann-there");
        try (TestServer other = replica()) {
            backend.accessTokens.clear();
            List<TestClient> clients =
                    List.of(SERVER.client().as(ann), other.client().as(ann));

            List<Answer> answers = Flux.range(0, 20)
                    .flatMap(n -> clients.get(n % 2).callLater("get_agent", AGENT))
                    .collectList()
                    .block();

            assertThat(answers)
                    .map(answer -> answer.result().path("id").asString())
                    .containsOnly("ann-there");
            assertThat(backend.renewals).hasValue(1);
        }
    }

    @Test
    void anExpiredTokenIsNotSent() {
        connect(ann, "ann-there");
        backend.accessTokens.clear();
        SERVER.clock.advance(Duration.ofHours(1));

        assertThat(accountOf(ann)).isEqualTo("ann-there");
        assertThat(SERVER.backend.calls())
                .filteredOn(call -> call.method().equals("GET"))
                .hasSize(1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            503 | {"error":"invalid_grant"} | BACKEND_TOKEN_FAILED
            401 | {"error":"invalid_client"} | BACKEND_TOKEN_FAILED
            200 | <html> | BACKEND_TOKEN_FAILED
            400 | {"error":"unauthorized_client"} | USER_CREDENTIAL_REQUIRED
            """)
    void aFailedRenewalThatIsNoVerdictLosesNothing(int status, String body, String code) {
        connect(ann, "ann-there");
        SERVER.clock.advance(Duration.ofHours(1));
        backend.fault = FakeBackend.reply(status, body);
        assertThat(call(ann).errorCode()).isEqualTo(code);

        backend.fault = null;
        assertThat(accountOf(ann)).isEqualTo("ann-there");
    }

    @Test
    void revokingAtTheBackendEndsAccessAndOffersALink() {
        connect(ann, "ann-there");
        backend.accessTokens.clear();
        backend.refreshTokens.clear();

        Answer refused = call(ann);
        assertThat(refused.errorCode()).isEqualTo("USER_CREDENTIAL_REFUSED");
        assertThat(refused.text()).contains("/oauth/connect/desk?link=");
        assertThat(call(ann).errorCode()).isEqualTo(REQUIRED);
        assertThat(SERVER.backend.calls()).noneMatch(call -> call.toString().contains(FakeBackend.SERVICE_KEY));

        connect(ann, "ann-again");
        assertThat(accountOf(ann)).isEqualTo("ann-again");
    }

    @Test
    void aUserDisconnectsInABrowserOrByARequest() {
        connect(ann, "ann-there");
        Answer page = SERVER.client().at("/oauth/disconnect/desk").get();
        assertThat(accountOf(ann)).isEqualTo("ann-there");
        assertThat(submit(page, ann).text()).contains("is disconnected");
        assertThat(SERVER.bean(Store.class).all("connection").toString()).doesNotContain(user);

        connect(ann, "ann-there");
        TestClient route = SERVER.client().at("/oauth/connect/desk");
        assertThat(route.send("DELETE").status()).isEqualTo(401);
        assertThat(route.as(ann).send("DELETE").text()).isEqualTo("{\"disconnected\":true}");
        assertThat(call(ann).errorCode()).isEqualTo(REQUIRED);
    }

    @Test
    void aConnectionOutlivesTheRotationOfEitherSecretAndOpensForNoOtherClient() throws IOException {
        connect(ann, "ann-there");
        String next = "d".repeat(32);
        try (TestServer other = replica("JWT_SECRET=" + "k".repeat(32))) {
            assertThat(call(other, ann).result().path("id").asString()).isEqualTo("ann-there");
            other.restart("CONNECTION_SECRET=" + next);
            assertThat(call(other, ann).errorCode()).isEqualTo(REQUIRED);
            other.restart("CONNECTION_SECRET_PREVIOUS=" + FIRST_SECRET);
            call(other, ann).result();
            other.restart("CONNECTION_SECRET_PREVIOUS=");
            assertThat(call(other, ann).result().path("id").asString()).isEqualTo("ann-there");
            other.restart("DESK_OAUTH_CLIENT_ID=another");
            assertThat(call(other, ann).errorCode()).isEqualTo(REQUIRED);
        }
    }

    private void connect(String key, String account) {
        Answer page = SERVER.client().at(linkFor(key)).get();
        assertThat(comeBack(submit(page, key), page, account).text()).contains("is connected");
    }

    private Answer comeBack(Answer toBackend, Answer browser, String account) {
        String code = backend.codeFor(account, parameterOf(toBackend, "code_challenge"));
        return callback(browser, "code=%s&state=%s".formatted(code, parameterOf(toBackend, "state")));
    }

    private String accountOf(String key) {
        return call(key).result().path("id").asString();
    }

    private static Answer callback(Answer browser, String query) {
        return SERVER.client()
                .at("/oauth/connect/desk/callback?" + query)
                .with("Cookie", cookieOf(browser))
                .get();
    }

    private static String linkFor(String key) {
        return found("(/oauth/connect/desk\\?link=\\w+)", call(key).text());
    }

    private static Answer submit(Answer page, String key) {
        return submit(page, page, key);
    }

    private static Answer submit(Answer page, Answer browser, String key) {
        return SERVER.client()
                .at("/oauth/connect/desk")
                .with("Content-Type", "application/x-www-form-urlencoded")
                .with("Cookie", cookieOf(browser))
                .post("change=%s&key=%s".formatted(found("name=\"change\" value=\"([^\"]+)", page.text()), key));
    }

    private static String found(String pattern, String text) {
        return Pattern.compile(pattern)
                .matcher(text)
                .results()
                .findFirst()
                .orElseThrow(() -> new AssertionError(text))
                .group(1);
    }

    private static Answer call(String key) {
        return call(SERVER, key);
    }

    private static Answer call(TestServer server, String key) {
        return server.client().as(key).call("get_agent", AGENT);
    }

    private static String keyOf(String organization, String user) {
        return SERVER.bean(ServerKeys.class)
                .create("desk", organization, user, Scope.ALL)
                .block();
    }

    private TestServer replica(String... settings) {
        String url = SERVER.backend.url();
        Stream<String> same = Stream.of(
                "DATA_DIR=" + SERVER.bean(Settings.class).store().dataDir(), "DESK_OAUTH_TOKEN_URL=" + url + "/token");
        TestServer other = serve(Stream.concat(same, Stream.of(settings)).toArray(String[]::new));
        other.backend.answers(backend);
        // Other tests move the first server's clock, to which this one's turn to renew would have run out long ago.
        other.clock.advance(Duration.between(other.clock.instant(), SERVER.clock.instant()));
        return other;
    }

    private static TestServer serve(String... settings) {
        Stream<String> usual = Stream.of(
                "DESK_ACT_AS=connect",
                "DESK_OAUTH_CLIENT_ID=charter",
                "DESK_OAUTH_CLIENT_SECRET=secret-of-charter",
                "DESK_OAUTH_TOKEN_URL={backend}/token",
                "DESK_OAUTH_AUTHORIZE_URL={backend}/authorize?access_type=offline",
                "CONNECTION_SECRET=" + FIRST_SECRET);
        return new TestServer(Stream.concat(usual, Stream.of(settings)).toArray(String[]::new));
    }
}
