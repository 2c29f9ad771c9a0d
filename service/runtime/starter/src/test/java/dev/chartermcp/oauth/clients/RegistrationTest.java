package dev.chartermcp.oauth.clients;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.oauth.OAuthServer;
import dev.chartermcp.testing.Answer;
import dev.chartermcp.testing.OAuthClient;
import dev.chartermcp.testing.TestClient;
import dev.chartermcp.testing.TestServer;
import java.io.IOException;
import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class RegistrationTest {
    private final TestServer server = OAuthServer.shared();
    private final TestClient register = server.client().at("/oauth/register");

    @Test
    @DisplayName("empty and null fields are no error, and none comes back")
    void lenient() {
        Answer answer = register.post("""
                {"redirect_uris":["cursor://anysphere.cursor-mcp/oauth/callback"],"scope":"","client_uri":null,"client_name":"",
                 "application_type":"web","token_endpoint_auth_method":"none"}""");

        assertThat(answer.status()).isEqualTo(201);
        assertThat(answer.text()).doesNotContain("null", "\"\"", "client_secret");
        assertThat(answer.json().path("grant_types")).hasToString("[\"authorization_code\",\"refresh_token\"]");
    }

    @Test
    @DisplayName("a secret comes with its expiry, and the token endpoint requires it")
    void confidential() {
        JsonNode client = register.post("{\"redirect_uris\":[\"" + OAuthClient.REDIRECT + "\"]}")
                .json();
        String id = "client_id=" + client.path("client_id").asString();
        var oauth = new OAuthClient(server::client);
        String code = oauth.code("dsk_acme", id);

        assertThat(client.has("client_secret_expires_at")).isTrue();
        assertThat(oauth.redeem(code, id).json().path("error").asString()).isEqualTo("invalid_client");
        assertThat(oauth.redeem(code, id, "client_secret=guess").status()).isEqualTo(401);
        assertThat(oauth.redeem(
                                code,
                                id,
                                "client_secret=" + client.path("client_secret").asString())
                        .status())
                .isEqualTo(200);
    }

    @ParameterizedTest(name = "registering {0} is refused")
    @ValueSource(
            strings = {
                "javascript:alert(1)",
                "data:text/html,x",
                "file:///etc/passwd",
                "http://app.example/cb",
                "http://localhost.evil.example/cb",
                "http://localhost:80@evil.example/",
                "https://app.example/cb#x",
                "cursor://evil/cb",
                "/relative"
            })
    void badRedirect(String uri) {
        Answer answer = register.post("{\"redirect_uris\":[\"" + uri + "\"]}");

        assertThat(answer.status()).isEqualTo(400);
        assertThat(answer.json().path("error").asString()).isEqualTo("invalid_redirect_uri");
    }

    @ParameterizedTest(name = "authorising to {0} is {1}")
    @CsvSource({
        "http://localhost:50123/callback, 200", "http://[::1]:9/callback, 200",
                "cursor://anysphere.cursor-mcp/oauth/callback, 200",
        "http://localhost:50123/other, 400", "http://127.0.0.1/callback, 400", "https://app.example:8443/callback, 400",
        "https://app.example/callback/, 400", "http://localhost:1@evil.example/callback, 400"
    })
    void onlyALoopbackPortMayDiffer(String uri, int status) {
        var oauth = new OAuthClient(
                server::client,
                "http://localhost/callback",
                "http://[::1]/callback",
                OAuthClient.REDIRECT,
                "cursor://anysphere.cursor-mcp/oauth/callback");

        Answer answer = oauth.authorize("redirect_uri=" + uri);

        assertThat(answer.status()).isEqualTo(status);
        assertThat(answer.header("Location")).isNull();
    }

    @Test
    @DisplayName("a client that was used outlives its tokens; one that never was expires")
    void lifetimes() {
        var used = new OAuthClient(server::client);
        var unused = new OAuthClient(server::client);
        JsonNode tokens = used.signIn("dsk_acme");

        server.clock.advance(Duration.ofDays(40));

        assertThat(used.refresh(tokens).json().path("error").asString()).isEqualTo("invalid_grant");
        assertThat(used.authorize().status()).isEqualTo(200);
        assertThat(unused.authorize().status()).isEqualTo(400);
        assertThat(unused.refresh(tokens).json().path("error").asString()).isEqualTo("invalid_client");
    }

    @Test
    void registrationIsLimitedInSizeAndRate() throws IOException {
        assertThat(register.post("{\"client_name\":\"" + "x".repeat(20_000) + "\"}")
                        .status())
                .isEqualTo(413);
        try (var strict = OAuthServer.start("RATE_LIMIT_MAX=2")) {
            assertThat(IntStream.range(0, 3)
                            .map(i -> strict.client()
                                    .at("/oauth/register")
                                    .post("{\"redirect_uris\":[\"https://a.example\"]}")
                                    .status()))
                    .containsExactly(201, 201, 429);
        }
    }
}
