package dev.chartermcp.oauth.provider;

import static dev.chartermcp.oauth.OAuthServer.ORIGIN;
import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JOSEObjectType;
import com.nimbusds.jose.JWSAlgorithm;
import dev.chartermcp.core.auth.ServerKeys;
import dev.chartermcp.core.request.RequestRefusedException;
import dev.chartermcp.oauth.OAuthServer;
import dev.chartermcp.spi.Scope;
import dev.chartermcp.testing.Answer;
import dev.chartermcp.testing.FakeBackend;
import dev.chartermcp.testing.SecurityLog;
import dev.chartermcp.testing.TestClient;
import dev.chartermcp.testing.TestServer;
import java.io.IOException;
import java.text.ParseException;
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

class ProviderTokensTest {
    private static FakeProvider provider;
    private static TestServer server;

    @BeforeAll
    static void start() throws JOSEException {
        provider = new FakeProvider();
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
        provider.type = new JOSEObjectType("at+jwt");
        provider.algorithm = JWSAlgorithm.RS256;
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

    @ParameterizedTest(name = "a token with {0} is {1}")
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
    void whatAnEndpointAdvertisesIsAnAudienceOfItsCatalogueAndOfNoOther() throws JOSEException {
        for (String path : List.of("", "/mcp", "/desk", "/mcp/desk", "/notes", "/mcp/notes")) {
            String resource = server.client()
                    .at("/.well-known/oauth-protected-resource" + path)
                    .get()
                    .json()
                    .path("resource")
                    .asString();
            String own = path.endsWith("notes") ? "notes" : "desk";
            for (String audience : List.of(
                    resource,
                    resource + "/",
                    resource + "?readOnly=true",
                    resource.replace(".example", ".EXAMPLE:443"))) {
                String token = token("aud=" + audience, "sub=listed", "scope=desk:read notes:read");
                for (String catalogue : List.of("desk", "notes")) {
                    assertThat(server.client()
                                    .at("/mcp/" + catalogue)
                                    .as(token)
                                    .rpc("ping")
                                    .status())
                            .as("%s at %s", audience, catalogue)
                            .isEqualTo(catalogue.equals(own) ? 200 : 401);
                }
                assertThat(server.client()
                                .at("/oauth/userinfo")
                                .as(token)
                                .get()
                                .json()
                                .path("catalogue")
                                .asString())
                        .isEqualTo(own);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "/other",
                "/mcp/desk/more",
                "/mcp#part",
                "//",
                ".other.example/mcp",
                "@other.example/mcp",
                ":8443/mcp",
                "/mcp/notes?/mcp/desk"
            })
    void aUrlThatIsNoEndpointOfTheCatalogueIsNoAudience(String rest) throws JOSEException {
        assertThat(server.client().as(token("aud=" + ORIGIN + rest)).rpc("ping").status())
                .isEqualTo(401);
    }

    @ParameterizedTest
    @ValueSource(strings = {"RS384", "RS512", "PS256", "PS512", "ES256", "ES384", "ES512"})
    void anyRsaOrCurveAlgorithmIsAccepted(String algorithm) throws JOSEException {
        provider.algorithm = JWSAlgorithm.parse(algorithm);

        assertThat(server.client().as(token()).rpc("ping").status()).isEqualTo(200);
    }

    @ParameterizedTest(name = "{0} with {1}")
    @CsvSource({
        "JWT, nonce=n",
        "JWT, at_hash=h",
        "JWT, token_use=id",
        "JWT, typ=Refresh",
        "logout+jwt, sid=s",
        "id_token+jwt, sid=s"
    })
    void anotherKindOfTokenIsRefusedWhateverItsScopes(String type, String claim) throws JOSEException {
        provider.type = new JOSEObjectType(type);

        assertThat(server.client().as(token(claim)).rpc("ping").status()).isEqualTo(401);
    }

    @Test
    void theLogNamesTheFailedCheckAndBothValuesAndTheCallerLearnsNeither() throws JOSEException, ParseException {
        server.clock.advance(Duration.ofMinutes(1));
        String foreign;
        try (var other = new FakeProvider()) {
            foreign = other.sign(server.clock, "iss=https://foreign.example");
        }
        List<String> tokens = List.of(
                token("iss=https://other.example"),
                foreign,
                token("aud=api://other"),
                provider.resignWithPublicKey(token()),
                token("exp=1000"),
                token("nbf=4102444800", "exp=4102444900"),
                token() + "A",
                "eyJ.no.token");

        try (var log = new SecurityLog("token refused")) {
            for (String token : tokens) {
                Answer answer = server.client().as(token).rpc("ping");
                assertThat(answer.json().path("error").asString())
                        .isEqualTo(RequestRefusedException.invalidKey().message());
                assertThat(answer.header("WWW-Authenticate")).doesNotContain("error_description");
                assertThat(log.events())
                        .last()
                        .matches(event -> event.get("requestId").equals(answer.header("X-Request-Id")));
            }

            assertThat(log.events())
                    .extracting(event -> event.get("check") + " " + event.get("found"))
                    .containsExactly(
                            "issuer https://other.example",
                            "issuer https://foreign.example",
                            "audience api://other",
                            "algorithm HS256",
                            "expiry 1970-01-01T00:16:40Z",
                            "start 2100-01-01T00:00:00Z",
                            "signature key id one",
                            "form something else");
            assertThat(log.events().subList(1, 4))
                    .extracting(event -> event.get("expected"))
                    .containsExactly(
                            provider.issuer(),
                            ORIGIN + "/mcp/desk, api://charter",
                            "RS256, RS384, RS512, ES256, ES384, ES512, PS256, PS384, PS512");
            assertThat(log.events().toString()).doesNotContain("eyJ");
        }
    }

    @Test
    void strangersCannotFloodThatLogOrWriteLinesOfTheirOwn() throws JOSEException {
        server.clock.advance(Duration.ofMinutes(1));
        try (var log = new SecurityLog("token refused")) {
            for (int i = 0; i < 60; i++) {
                server.client()
                        .as(token("aud=" + i / 2 + "\n\u2028\u001b" + "x".repeat(5_000)))
                        .rpc("ping");
            }
            server.client().as(token("scope=openid")).rpc("ping");

            assertThat(log.events())
                    .extracting(event -> event.get("found"))
                    .hasSize(21)
                    .doesNotHaveDuplicates()
                    .allMatch(found -> found.matches("\\P{Cc}{1,300}"))
                    .endsWith("openid");
        }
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
    @DisplayName("a provider that is down is 503, and the same token works afterwards")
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
