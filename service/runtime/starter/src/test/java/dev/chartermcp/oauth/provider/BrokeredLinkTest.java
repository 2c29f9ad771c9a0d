package dev.chartermcp.oauth.provider;

import static dev.chartermcp.testing.OAuthClient.cookieOf;
import static dev.chartermcp.testing.OAuthClient.parameterOf;
import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.jose.JOSEException;
import dev.chartermcp.core.auth.ServerKeys;
import dev.chartermcp.spi.Scope;
import dev.chartermcp.testing.Answer;
import dev.chartermcp.testing.TestServer;
import java.io.IOException;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;

/** The link with which a user connects a backend, where browsers sign in at the identity provider. */
class BrokeredLinkTest {

    @Test
    void onlyItsOwnUserIsSentOnToTheBackend() throws JOSEException, IOException {
        try (var provider = new FakeProvider();
                var server = new TestServer(
                        "OAUTH_ISSUER=" + provider.issuer(),
                        "OAUTH_CLIENT_ID=charter",
                        "OAUTH_CLIENT_SECRET=its-secret",
                        "DESK_ACT_AS=connect",
                        "DESK_OAUTH_CLIENT_ID=charter",
                        "DESK_OAUTH_CLIENT_SECRET=another-secret",
                        "DESK_OAUTH_TOKEN_URL={backend}/token",
                        "DESK_OAUTH_AUTHORIZE_URL={backend}/authorize?access_type=offline")) {
            String key = server.bean(ServerKeys.class)
                    .create("desk", "acme", "ann", Scope.ALL)
                    .block();
            String hint = server.client()
                    .as(key)
                    .call("list_agents", "{}")
                    .toolError()
                    .path("hint")
                    .asString();
            String link = hint.substring(hint.indexOf("/oauth/"));

            assertThat(follow(link, "bob", provider, server).text()).contains("made for another user");
            assertThat(follow(link, "ann", provider, server).header("Location"))
                    .startsWith(server.backend.url() + "/authorize?")
                    .contains("access_type=offline", "code_challenge_method=S256");
        }
    }

    private static Answer follow(String link, String user, FakeProvider provider, TestServer server)
            throws JOSEException {
        Answer page = server.client().at(link).get();
        Answer toProvider = server.client()
                .at("/oauth/connect/desk")
                .with("Content-Type", "application/x-www-form-urlencoded")
                .with("Cookie", cookieOf(page))
                .post("change=" + StringUtils.substringBetween(page.text(), "name=\"change\" value=\"", "\""));
        provider.idToken = provider.sign(
                server.clock, "sub=" + user, "aud=charter", "org_id=acme", "nonce=" + parameterOf(toProvider, "nonce"));
        var back = server.client().at("/oauth/callback?code=c&state=" + parameterOf(toProvider, "state"));
        assertThat(back.get().status()).as("in another browser").isEqualTo(403);
        return back.with("Cookie", cookieOf(page)).get();
    }
}
