package dev.chartermcp.oauth.provider;

import static dev.chartermcp.oauth.OAuthServer.ORIGIN;
import static dev.chartermcp.testing.OAuthClient.parameterOf;
import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.jose.JOSEException;
import dev.chartermcp.core.settings.Settings;
import dev.chartermcp.core.store.Store;
import dev.chartermcp.spi.contract.Requirement;
import dev.chartermcp.testing.FakeBackend;
import dev.chartermcp.testing.OAuthClient;
import dev.chartermcp.testing.RestrictedDesk;
import dev.chartermcp.testing.TestServer;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** How a brokered grant comes by its user's roles, and loses them. */
class BrokeredRolesTest {
    private static final Map<String, List<Requirement>> RULES =
            Map.of("get_workflow", List.of(new Requirement("realm_access.roles", List.of("ops"))));
    private static final String IS_OPS = "realm_access={'roles':['ops','unnamed-role']}";

    private static FakeProvider provider;
    private static TestServer server;

    private final OAuthClient oauth = new OAuthClient(server::client);

    @BeforeAll
    static void start() throws JOSEException {
        provider = new FakeProvider();
        server = serve();
    }

    @AfterAll
    static void stop() throws IOException {
        server.close();
        provider.close();
    }

    @BeforeEach
    void reset() {
        provider.offersOfflineAccess = true;
        provider.accessToken = "opaque";
        provider.describes();
    }

    @Test
    void aRoleIsLostAndGainedAtARefreshAndNothingElseIsKept() throws JOSEException {
        JsonNode first = tokens(IS_OPS, "phone_number=unnamed-claim");
        assertThat(isOps(server, first)).isTrue();
        assertThat(server.bean(Store.class).all("grant").toString())
                .contains("ops")
                .doesNotContain("unnamed");

        JsonNode second = refreshedWith(first);
        assertThat(List.of(isOps(server, first), isOps(server, second))).containsOnly(false);
        assertThat(isOps(server, refreshedWith(second, IS_OPS))).isTrue();
    }

    @Test
    void anotherReplicaSeesTheChangeWithTheNewToken() throws JOSEException, IOException {
        try (TestServer other =
                serve("DATA_DIR=" + server.bean(Settings.class).store().dataDir())) {
            JsonNode first = tokens(IS_OPS);
            assertThat(isOps(other, first)).isTrue();

            assertThat(isOps(other, refreshedWith(first))).isFalse();
        }
    }

    @Test
    void aRoleMayBeInUserInfoWhoseOutageTakesNothingAway() throws JOSEException {
        provider.describes(IS_OPS);
        JsonNode tokens = refreshedWith(tokens());
        provider.userInfo = FakeBackend.reply(503, "");

        assertThat(oauth.refresh(tokens).status()).isEqualTo(503);
        assertThat(isOps(server, tokens)).isTrue();
    }

    @ParameterizedTest
    @CsvSource({"sub=ann, true", "sub=bob, false", "iss=https://other.example, false"})
    void orInTheProvidersAccessTokenIfThatIsAboutTheSameUser(String claim, boolean counts) throws JOSEException {
        provider.accessToken = provider.sign(server.clock, "aud=account", IS_OPS, claim);

        assertThat(isOps(server, tokens())).isEqualTo(counts);
    }

    @Test
    void aRoleThatCannotBeReadAgainEndsWithItsAccessToken() throws JOSEException {
        provider.offersOfflineAccess = false;

        assertThat(oauth.refresh(tokens(IS_OPS)).json().path("error").asString(""))
                .isEqualTo("invalid_grant");
        assertThat(oauth.refresh(tokens()).status()).isEqualTo(200);
    }

    private static TestServer serve(String... settings) {
        Stream<String> usual =
                Stream.of("PUBLIC_URL=" + ORIGIN, "OAUTH_ISSUER=" + provider.issuer(), "OAUTH_CLIENT_ID=charter");
        return RestrictedDesk.start(
                RULES, Stream.concat(usual, Stream.of(settings)).toArray(String[]::new));
    }

    private JsonNode tokens(String... claims) throws JOSEException {
        return oauth.redeem(parameterOf(provider.signIn(server, oauth, "desk:read", claims), "code"))
                .json();
    }

    private JsonNode refreshedWith(JsonNode tokens, String... claims) throws JOSEException {
        provider.idToken = provider.sign(
                server.clock,
                Stream.concat(Stream.of("aud=charter", "org_id=acme"), Stream.of(claims))
                        .toArray(String[]::new));
        return oauth.refresh(tokens).json();
    }

    private static boolean isOps(TestServer replica, JsonNode tokens) {
        List<String> names =
                replica.client().as(tokens.path("access_token").asString()).toolNames();
        assertThat(names).contains("get_agent");
        return names.contains("get_workflow");
    }
}
