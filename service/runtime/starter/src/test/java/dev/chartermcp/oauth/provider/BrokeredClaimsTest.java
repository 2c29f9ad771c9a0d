package dev.chartermcp.oauth.provider;

import static dev.chartermcp.testing.OAuthClient.parameterOf;
import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.jose.JOSEException;
import dev.chartermcp.oauth.OAuthServer;
import dev.chartermcp.testing.Answer;
import dev.chartermcp.testing.FakeBackend;
import dev.chartermcp.testing.OAuthClient;
import dev.chartermcp.testing.TestServer;
import java.io.IOException;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** What a brokered sign-in asks of each kind of provider, and makes of claims that come from elsewhere or not at all. */
class BrokeredClaimsTest {
    private static final String[] VERIFIED = {"email=ann@acme.example", "email_verified=true"};
    private static final String TENANT = "aaaabbbb-0000-cccc-1111-dddd2222eeee";

    private static FakeProvider provider;
    private static TestServer server;

    private final OAuthClient oauth = new OAuthClient(server::client);

    @BeforeAll
    static void start() throws JOSEException {
        provider = new FakeProvider();
        server = serve(provider.issuer(), "OAUTH_USER_CLAIM=email", "OAUTH_SCOPE_TYPE_CLAIM=app.reach");
    }

    @AfterAll
    static void stop() throws IOException {
        server.close();
        provider.close();
    }

    @BeforeEach
    void reset() {
        provider.offersOfflineAccess = true;
        provider.describes(VERIFIED);
    }

    @Test
    void userInfoGivesWhatTheIdTokenLacks() throws JOSEException {
        provider.describes(VERIFIED[0], VERIFIED[1], "org_id=acme", "app={'reach':'organization'}");
        JsonNode tokens = tokens("org_id=");

        assertThat(who(tokens)).isEqualTo("acme/ann@acme.example organization");
        assertThat(who(refreshedWith(tokens))).isEqualTo("acme/ann@acme.example organization");
    }

    @ParameterizedTest(name = "userinfo with {0} beside an ID token with {1} admits nobody")
    @CsvSource({
        "sub=bob, name=Ann",
        "email_verified=false, name=Ann",
        "email_verified=, email_verified=true",
        "name=Ann, email=boss@acme.example"
    })
    void anAddressCountsOnlyIfItIsThisUsersAndVerified(String inUserInfo, String inIdToken) throws JOSEException {
        provider.describes(VERIFIED[0], VERIFIED[1], inUserInfo);

        assertThat(provider.signIn(server, oauth, "desk:read", inIdToken).status())
                .isEqualTo(403);
    }

    @Test
    void anOutageOfUserInfoIsOneOnlyIfAClaimIsMissing() throws JOSEException {
        JsonNode tokens = tokens();
        provider.userInfo = FakeBackend.reply(502, "");

        assertThat(oauth.refresh(tokens).status()).isEqualTo(503);
        assertThat(provider.signIn(server, oauth, "desk:read").status()).isEqualTo(503);
        assertThat(who(tokens(VERIFIED[0], VERIFIED[1], "app={'reach':'user'}")))
                .isEqualTo("acme/ann@acme.example user");
        provider.describes(VERIFIED);
        assertThat(oauth.refresh(tokens).status()).isEqualTo(200);
    }

    @Test
    void aClaimThatIsMerelyLeftOutKeepsTheGrantButNotTheRightsThatItGave() throws JOSEException {
        JsonNode tokens = tokens("app={'reach':'organization'}");
        assertThat(who(tokens)).isEqualTo("acme/ann@acme.example organization");
        provider.describes();

        assertThat(who(refreshedWith(tokens))).isEqualTo("acme/ann@acme.example user");
    }

    @Test
    void aTenantThatIsNeverNamedAgainIsBelievedForADay() throws JOSEException {
        JsonNode tokens = tokens();
        server.clock.advance(Duration.ofHours(30));
        tokens = refreshedWith(tokens, "org_id=acme");
        server.clock.advance(Duration.ofHours(23));
        tokens = refreshedWith(tokens);
        assertThat(who(tokens)).startsWith("acme/");
        server.clock.advance(Duration.ofHours(1));

        assertThat(refreshedWith(tokens).path("error").asString("")).isEqualTo("invalid_grant");
    }

    @Test
    void aTenantThatUserInfoNoLongerNamesHasRemovedTheUser() throws JOSEException {
        provider.describes(VERIFIED[0], VERIFIED[1], "org_id=acme");
        JsonNode tokens = tokens();
        provider.describes(VERIFIED);

        assertThat(refreshedWith(tokens).path("error").asString("")).isEqualTo("invalid_grant");
    }

    @ParameterizedTest
    @ValueSource(strings = {"sub=bob", "email=bob@acme.example", "org_id=other", "app={'reach':'organization'}"})
    void aClaimThatHasChangedEndsTheGrant(String claim) throws JOSEException {
        assertThat(refreshedWith(tokens(), claim).path("error").asString("")).isEqualTo("invalid_grant");
    }

    @Test
    void offlineAccessIsAskedForWithConsent() {
        assertThat(oauth.submit(oauth.authorize()).header("Location"))
                .contains("offline_access", "prompt=consent")
                .doesNotContain("access_type");
    }

    @Test
    void google() throws JOSEException, IOException {
        try (var google = new FakeProvider();
                TestServer charter = serve(
                        google.issuer(),
                        "OAUTH_TENANT_CLAIM=hd",
                        "OAUTH_ALLOWED_TENANTS=acme.example",
                        "OAUTH_PROVIDER_PARAMETERS=hd=acme.example,login_hint=a b",
                        "NOTES_ALLOWED_USERS=ann")) {
            google.refreshesUnasked = true;
            var client = new OAuthClient(charter::client);
            Answer toProvider = client.submit(client.authorize());

            assertThat(Stream.of("access_type", "prompt", "hd", "login_hint", "scope")
                            .map(name -> parameterOf(toProvider, name)))
                    .containsExactly("offline", "consent", "acme.example", "a b", "openid profile email");
            JsonNode tokens = client.redeem(parameterOf(
                            google.signIn(charter, client, "desk:read", "azp=charter", "hd=acme.example"), "code"))
                    .json();
            assertThat(client.refresh(tokens).status()).isEqualTo(200);
            assertThat(google.signIn(charter, client, "desk:read", "hd=other.example")
                            .status())
                    .isEqualTo(403);
            assertThat(google.signIn(charter, client, "notes:read").status())
                    .as("a personal account")
                    .isEqualTo(403);
            assertThat(google.signIn(charter, client, "notes:read", "hd=acme.example")
                            .status())
                    .isEqualTo(303);
        }
    }

    @Test
    void entraWithSeveralTenants() throws JOSEException, IOException {
        try (var entra = new FakeProvider();
                TestServer charter = serve(entra.origin() + "/common/v2.0", "OAUTH_ALLOWED_TENANTS=" + TENANT)) {
            entra.issuerPath = "/{tenantid}/v2.0";
            entra.offersOfflineAccess = true;
            var client = new OAuthClient(charter::client);
            String stranger = TENANT.replace('a', 'f');

            assertThat(client.submit(client.authorize()).header("Location"))
                    .contains("offline_access")
                    .doesNotContain("prompt");
            Answer back = entra.signIn(
                    charter,
                    client,
                    "desk:read",
                    "tid=" + TENANT,
                    "iss=" + entra.issuer().replace("{tenantid}", TENANT));
            JsonNode tokens = client.refresh(
                            client.redeem(parameterOf(back, "code")).json())
                    .json();
            assertThat(client.using(tokens)
                            .at("/oauth/userinfo")
                            .get()
                            .json()
                            .path("organization_id")
                            .asString())
                    .isEqualTo(TENANT);
            assertThat(entra.signIn(
                                    charter,
                                    client,
                                    "desk:read",
                                    "tid=" + stranger,
                                    "iss=" + entra.issuer().replace("{tenantid}", stranger))
                            .status())
                    .isEqualTo(403);
        }
    }

    private static TestServer serve(String issuer, String... settings) {
        return OAuthServer.start(Stream.concat(
                        Stream.of("OAUTH_ISSUER=" + issuer, "OAUTH_CLIENT_ID=charter", "OAUTH_CLIENT_SECRET=s"),
                        Stream.of(settings))
                .toArray(String[]::new));
    }

    private JsonNode tokens(String... claims) throws JOSEException {
        return oauth.redeem(parameterOf(provider.signIn(server, oauth, "desk:read", claims), "code"))
                .json();
    }

    /** The reply to a refresh at which the ID token has only its subject and {@code claims}. */
    private JsonNode refreshedWith(JsonNode tokens, String... claims) throws JOSEException {
        provider.idToken = provider.sign(
                server.clock,
                Stream.concat(Stream.of("aud=charter"), Stream.of(claims)).toArray(String[]::new));
        return oauth.refresh(tokens).json();
    }

    private String who(JsonNode tokens) {
        JsonNode user = oauth.using(tokens).at("/oauth/userinfo").get().json();
        return "%s/%s %s"
                .formatted(
                        user.path("organization_id").asString(),
                        user.path("sub").asString(),
                        user.path("scope_type").asString());
    }
}
