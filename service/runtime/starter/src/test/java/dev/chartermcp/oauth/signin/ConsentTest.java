package dev.chartermcp.oauth.signin;

import static dev.chartermcp.testing.OAuthClient.parameterOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.oauth.OAuthServer;
import dev.chartermcp.testing.Answer;
import dev.chartermcp.testing.FakeBackend;
import dev.chartermcp.testing.OAuthClient;
import dev.chartermcp.testing.TestServer;
import java.util.List;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConsentTest {
    private final TestServer server = OAuthServer.shared();
    private final OAuthClient oauth = new OAuthClient(server::client);

    @Test
    @DisplayName("the page shows the escaped name, the scopes and the redirect host, under the right headers")
    void page() {
        Answer page = oauth.authorize();

        assertThat(page.text())
                .contains("Notes &lt;b&gt;app&lt;/b&gt;", "<b>app.example</b>", "Create, change and delete");
        assertThat(oauth.authorize("scope=desk:read").text()).doesNotContain("Create, change and delete");
        assertThat(page.header("Content-Security-Policy"))
                .contains("frame-ancestors 'none'")
                .doesNotContain("form-action");
        assertThat(page.header("Cross-Origin-Opener-Policy")).isNull();
        assertThat(page.header("Referrer-Policy")).isEqualTo("same-origin");
        assertThat(page.header("Set-Cookie"))
                .startsWith("__Host-")
                .contains("Secure", "SameSite=Lax")
                .containsIgnoringCase("HttpOnly");
    }

    @Test
    @DisplayName("a form gives no code from another browser, twice, or late")
    void onceAndHere() {
        Answer page = oauth.authorize();
        assertThat(oauth.submit(page, oauth.authorize(), "key=dsk_acme").status())
                .isEqualTo(403);
        assertThat(oauth.submit(page, "key=dsk_acme", "sign_in=forged").status())
                .isEqualTo(403);
        assertThat(parameterOf(oauth.submit(page, "key=dsk_acme"), "code")).isNotNull();
        assertThat(oauth.submit(page, "key=dsk_acme").status()).isEqualTo(403);

        Answer left = oauth.authorize();
        server.clock.advance(SignIns.LIFETIME);
        assertThat(oauth.submit(left, "key=dsk_acme").status()).isEqualTo(403);
    }

    @Test
    @DisplayName("success and error redirects carry the state and the issuer")
    void issuer() {
        Answer approved = oauth.submit(oauth.authorize(), "key= Bearer dsk_acme\n");
        Answer denied = oauth.submit(oauth.authorize(), "decision=deny");

        assertThat(parameterOf(denied, "error")).isEqualTo("access_denied");
        assertThat(List.of(approved, denied, oauth.authorize("response_type=token")))
                .allSatisfy(redirect -> {
                    assertThat(parameterOf(redirect, "iss")).isEqualTo(OAuthServer.ORIGIN);
                    assertThat(parameterOf(redirect, "state")).isEqualTo("a b&c");
                });
    }

    @ParameterizedTest(name = "{0} does not sign in, and the right key can still be tried")
    @ValueSource(strings = {"dsk_bad", FakeBackend.SERVICE_KEY, "dev-api-key", "chk_another_catalogue"})
    void wrongKey(String key) {
        Answer again = oauth.submit(oauth.authorize(), "key=" + key);

        assertThat(again.text()).contains("That key was not accepted").doesNotContain(key);
        assertThat(parameterOf(oauth.submit(again, "key=dsk_acme"), "code")).isNotNull();
    }

    @ParameterizedTest(name = "{0} is {1}")
    @CsvSource({
        "code_challenge=, invalid_request",
        "code_challenge_method=plain, invalid_request",
        "code_challenge_method=, invalid_request",
        "resource=https://other.example/mcp, invalid_target",
        "resource=https://charter.example/nope, invalid_target"
    })
    void refusedRequests(String parameter, String error) {
        Answer redirect = oauth.authorize(parameter);

        assertThat(parameterOf(redirect, "error")).isEqualTo(error);
        assertThat(parameterOf(redirect, "code")).isNull();
    }
}
