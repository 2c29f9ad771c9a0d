package dev.chartermcp.oauth.provider;

import static dev.chartermcp.oauth.OAuthServer.ORIGIN;
import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JOSEObjectType;
import dev.chartermcp.core.auth.ServerKeys;
import dev.chartermcp.oauth.OAuthServer;
import dev.chartermcp.spi.Scope;
import dev.chartermcp.testing.Answer;
import dev.chartermcp.testing.FakeBackend;
import dev.chartermcp.testing.TestClient;
import dev.chartermcp.testing.TestServer;
import java.io.IOException;
import java.text.ParseException;
import java.time.Duration;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProviderTokensTest {
    private static FakeProvider provider;
    private static TestServer server;

    @BeforeAll
    static void start() throws JOSEException {
        provider = new FakeProvider();
        provider.type = new JOSEObjectType("at+jwt");
        server = OAuthServer.start(
                "OAUTH_ISSUER=" + provider.issuer(),
                "OAUTH_AUDIENCE=api://charter",
                "OAUTH_SCOPE_TYPE_CLAIM=reach",
                "NOTES_ALLOWED_USERS=listed");
    }

    @AfterAll
    static void stop() throws IOException {
        server.close();
        provider.close();
    }

    @BeforeEach
    void reset() {
        server.backend.reset();
    }

    @Test
    void clientsAreSentToTheProviderAndWeIssueNothing() {
        assertThat(server.client()
                        .at("/.well-known/oauth-protected-resource")
                        .get()
                        .json()
                        .at("/authorization_servers/0")
                        .asString())
                .isEqualTo(provider.issuer());
        assertThat(server.client()
                        .at("/.well-known/oauth-authorization-server")
                        .get()
                        .status())
                .isEqualTo(404);
        assertThat(server.client().at("/oauth/token").post("").status()).isEqualTo(404);
    }

    @Test
    void aUserHasUserScopeUnlessTheConfiguredClaimSaysOtherwise() throws JOSEException {
        server.client().as(token()).call("get_agent", "{\"agentId\":\"a\"}").result();
        server.client()
                .as(token("reach=organization", "aud=api://charter"))
                .call("get_agent", "{\"agentId\":\"a\"}")
                .result();

        assertThat(server.backend.calls())
                .extracting(call -> call.headers().get("X-MCP-Organization-Id") + " "
                        + call.headers().get("X-MCP-Scope-Type"))
                .containsExactly("acme user", "acme organization");
    }

    @ParameterizedTest(name = "D03 D06 a token with {0} is {1}")
    @CsvSource({
        "aud=https://charter.example/mcp/notes, 401",
        "aud=, 401",
        "iss=https://other.example, 401",
        "exp=, 401",
        "org_id=, 403",
        "sub=, 403",
        "scope=openid, 403"
    })
    void refused(String claim, int status) throws JOSEException {
        assertThat(server.client()
                        .as(token(claim))
                        .call("get_agent", "{\"agentId\":\"a\"}")
                        .status())
                .isEqualTo(status);
        assertThat(server.backend.calls()).isEmpty();
    }

    @Test
    void userInfoFindsTheCatalogueOfATokenForTheSharedAudience() throws JOSEException {
        Answer user = server.client()
                .at("/oauth/userinfo")
                .as(token("sub=listed", "aud=api://charter", "scope=notes:read"))
                .get();

        assertThat(user.json().path("catalogue").asString("")).as(user.text()).isEqualTo("notes");
    }

    @Test
    void onlyTheFixedAlgorithmsAreAccepted() throws JOSEException, ParseException {
        assertThat(server.client()
                        .as(provider.resignWithPublicKey(token()))
                        .rpc("ping")
                        .status())
                .isEqualTo(401);
    }

    @Test
    @DisplayName("A03 a provider that is down is 503, and the same token works afterwards")
    void outage() throws JOSEException {
        provider.down = true;
        server.restart();
        assertThat(server.client().as(token()).rpc("ping").status()).isEqualTo(503);
        assertThat(server.client().at("/oauth/health").get().status()).isEqualTo(503);

        provider.down = false;
        assertThat(server.client().as(token()).rpc("ping").status()).isEqualTo(200);
    }

    @Test
    void aNotesUserMustBeListedHoldAKeyOrBeVouchedFor() throws JOSEException {
        server.bean(ServerKeys.class)
                .create("notes", "reader", Set.of(Scope.READ))
                .block();
        server.backend.answers((request, response) -> (switch (request.target()) {
                    case "/api/users/vouched/access" ->
                        FakeBackend.reply(200, "{\"allowed\":true,\"permission\":\"write\"}");
                    case "/api/users/stranger/access" -> FakeBackend.reply(404, "Not found");
                    case "/api/users/unlucky/access" -> FakeBackend.reply(200, "<html>Maintenance</html>");
                    default -> FakeBackend.reply(200, "{}");
                })
                .answer(request, response));

        assertThat(writeAs("listed")).isEqualTo(200);
        assertThat(writeAs("vouched")).isEqualTo(200);
        assertThat(notes("reader").rpc("ping").status()).isEqualTo(200);
        assertThat(writeAs("reader")).isEqualTo(403);
        assertThat(notes("stranger").rpc("ping").status()).isEqualTo(403);
        assertThat(notes("unlucky").rpc("ping").status()).isEqualTo(503);

        server.backend.answers(401, "{\"error\":\"Bad token\"}");
        assertThat(notes("listed").rpc("ping").status()).isEqualTo(200);
        server.clock.advance(Duration.ofMinutes(5));
        assertThat(notes("listed").rpc("ping").status()).isEqualTo(503);
    }

    private static int writeAs(String user) throws JOSEException {
        return notes(user).call("save_note", "{\"text\":\"t\"}").status();
    }

    private static TestClient notes(String user) throws JOSEException {
        return server.client()
                .at("/mcp/notes")
                .as(token("sub=" + user, "aud=" + ORIGIN + "/mcp/notes", "scope=notes:write", "org_id="));
    }

    private static String token(String... claims) throws JOSEException {
        Stream<String> usual = Stream.of("aud=" + ORIGIN + "/mcp/desk", "org_id=acme", "scope=openid desk:read");
        return provider.sign(
                server.clock, Stream.concat(usual, Stream.of(claims)).toArray(String[]::new));
    }
}
