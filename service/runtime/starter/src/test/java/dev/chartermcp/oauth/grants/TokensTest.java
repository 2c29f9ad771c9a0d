package dev.chartermcp.oauth.grants;

import static dev.chartermcp.oauth.OAuthServer.ORIGIN;
import static dev.chartermcp.testing.FakeBackend.reply;
import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.crypto.MACSigner;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.PlainJWT;
import com.nimbusds.jwt.SignedJWT;
import dev.chartermcp.core.auth.ServerKeys;
import dev.chartermcp.core.store.Store;
import dev.chartermcp.oauth.OAuthServer;
import dev.chartermcp.spi.Scope;
import dev.chartermcp.testing.Answer;
import dev.chartermcp.testing.OAuthClient;
import dev.chartermcp.testing.TestServer;
import java.io.IOException;
import java.text.ParseException;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class TokensTest {
    private static final String AGENT = "{\"agentId\":\"a\"}";

    private final TestServer server = OAuthServer.shared();
    private final OAuthClient oauth = new OAuthClient(server::client);

    @Test
    @DisplayName("a token acts as its key did, comes with a refresh token, and never reaches the backend")
    void actsAsTheKey() {
        JsonNode tokens = oauth.signIn("dsk_acme_ann");

        oauth.using(tokens).call("get_agent", AGENT).result();

        var sent = server.backend.calls().get(0).headers();
        assertThat(Stream.of("X-MCP-Organization-Id", "X-MCP-User-Id", "X-MCP-Scope-Type")
                        .map(sent::get))
                .containsExactly("acme", "ann", "user");
        assertThat(sent.entries().toString())
                .doesNotContain(tokens.path("access_token").asString());
        assertThat(tokens.has("refresh_token")).isTrue();
        assertThat(oauth.using(tokens)
                        .at("/oauth/userinfo")
                        .get()
                        .json()
                        .path("sub")
                        .asString())
                .isEqualTo("ann");
        assertThat(oauth.signIn("dsk_acme", "scope=openid offline_access")
                        .path("scope")
                        .asString())
                .isEqualTo("desk:read desk:write");
    }

    @Test
    void theStoreHoldsNoKeyCodeOrToken() {
        String code = oauth.code("dsk_acme_secret");
        String refreshToken = oauth.redeem(code).json().path("refresh_token").asString();

        String stored = Stream.of("grant", "code", "refresh-token")
                .map(server.bean(Store.class)::all)
                .toList()
                .toString();

        assertThat(stored)
                .contains("acme")
                .doesNotContain("dsk_acme_secret")
                .doesNotContain((code + "." + refreshToken).split("\\.", -1));
    }

    @ParameterizedTest(name = "the resource \"{0}\" gives the catalogue''s audience")
    @ValueSource(
            strings = {
                "",
                ORIGIN,
                ORIGIN + "/",
                ORIGIN + "/mcp",
                ORIGIN + "/mcp/",
                "https://CHARTER.example:443/mcp/desk"
            })
    void spellings(String resource) throws ParseException {
        JsonNode tokens = oauth.refresh(
                        oauth.signIn("dsk_acme", "resource=" + resource), "resource=" + ORIGIN + "/mcp/")
                .json();

        assertThat(SignedJWT.parse(tokens.path("access_token").asString())
                        .getJWTClaimsSet()
                        .getAudience())
                .containsExactly(ORIGIN + "/mcp/desk");
    }

    @Test
    @DisplayName("with no resource the scopes decide, and the token is good for no other catalogue")
    void otherCatalogue() {
        String key =
                server.bean(ServerKeys.class).create("notes", "mia", Scope.ALL).block();
        JsonNode tokens = oauth.signIn(key, "scope=notes:write");
        assertThat(oauth.using(tokens).at("/mcp/jsonrpc").rpc("ping").status()).isEqualTo(200);
        server.backend.reset();

        Answer elsewhere = oauth.using(tokens).call("get_agent", AGENT);

        assertThat(elsewhere.status()).isEqualTo(401);
        assertThat(elsewhere.header("WWW-Authenticate")).contains("invalid_token");
        assertThat(server.backend.calls()).isEmpty();
        assertThat(oauth.refresh(tokens, "resource=" + ORIGIN + "/mcp")
                        .json()
                        .path("error")
                        .asString())
                .isEqualTo("invalid_target");
    }

    @Test
    void tamperedUnsignedAndExpiredTokensAreRefused() throws ParseException, JOSEException {
        JsonNode tokens = oauth.signIn("dsk_acme", "scope=desk:read");
        SignedJWT real = SignedJWT.parse(tokens.path("access_token").asString());
        JWTClaimsSet wider = new JWTClaimsSet.Builder(real.getJWTClaimsSet())
                .claim("scope", "desk:write")
                .build();
        var otherKey = new SignedJWT(real.getHeader(), wider);
        otherKey.sign(new MACSigner(new byte[32]));
        String tampered =
                real.getHeader().toBase64URL() + "." + wider.toPayload().toBase64URL() + "." + real.getSignature();

        assertThat(Stream.of(tampered, otherKey.serialize(), new PlainJWT(wider).serialize())
                        .map(token -> server.client().as(token).rpc("ping").status()))
                .containsOnly(401);

        server.clock.advance(AccessTokens.LIFETIME.minusSeconds(20));
        assertThat(oauth.using(tokens).rpc("ping").status()).isEqualTo(200);
        server.clock.advance(Duration.ofSeconds(20));
        assertThat(oauth.using(tokens).rpc("ping").status()).isEqualTo(401);
    }

    @Test
    @DisplayName("a read token sees write tools, is asked to step up, and cannot widen itself by refreshing")
    void stepUp() {
        JsonNode tokens = oauth.refresh(oauth.signIn("dsk_acme", "scope=desk:read"), "scope=desk:write")
                .json();

        Answer refused = oauth.using(tokens).call("create_agent", "{\"name\":\"n\"}");

        assertThat(oauth.using(tokens).toolNames()).contains("create_agent");
        assertThat(refused.status()).isEqualTo(403);
        assertThat(refused.header("WWW-Authenticate"))
                .contains("error=\"insufficient_scope\"", "desk:write", "resource_metadata");
        assertThat(server.backend.calls()).isEmpty();
    }

    @Test
    @DisplayName("a code needs its verifier, client and address, and a second use ends what the first gave")
    void codes() {
        String code = oauth.code("dsk_acme");
        for (String wrong : List.of(
                "code_verifier=" + "w".repeat(50),
                "code_verifier=",
                "code_verifier=short",
                "redirect_uri=https://app.example/other",
                "client_id=" + new OAuthClient(server::client).id)) {
            assertInvalidGrant(oauth.redeem(code, wrong));
        }
        JsonNode tokens = oauth.redeem(code).json();
        assertThat(oauth.using(tokens).rpc("ping").status()).isEqualTo(200);

        assertInvalidGrant(oauth.redeem(code));
        assertThat(oauth.using(tokens).rpc("ping").status()).isEqualTo(401);
    }

    @Test
    @DisplayName("an old refresh token works for two minutes, and after that ends the family")
    void rotation() {
        JsonNode first = oauth.signIn("dsk_acme");
        List<Answer> atOnce =
                Stream.of(1, 2).parallel().map(process -> oauth.refresh(first)).toList();
        server.clock.advance(Duration.ofMinutes(1));
        JsonNode later = oauth.refresh(first).json();

        assertThat(Stream.concat(atOnce.stream().map(Answer::json), Stream.of(later)))
                .allSatisfy(tokens -> {
                    assertThat(tokens.path("refresh_token")).isNotEqualTo(first.path("refresh_token"));
                    assertThat(oauth.using(tokens).rpc("ping").status()).isEqualTo(200);
                });

        server.clock.advance(Duration.ofSeconds(61));
        assertInvalidGrant(oauth.refresh(first));
        assertInvalidGrant(oauth.refresh(later));
        assertThat(oauth.using(later).rpc("ping").status()).isEqualTo(401);
    }

    @ParameterizedTest(name = "revoking the {0} ends the grant, if it is the client''s own")
    @ValueSource(strings = {"access_token", "refresh_token"})
    void revocation(String kind) {
        JsonNode tokens = oauth.signIn("dsk_acme");
        assertThat(new OAuthClient(server::client)
                        .revoke(tokens.path(kind).asString())
                        .status())
                .isEqualTo(200);
        assertThat(oauth.using(tokens).rpc("ping").status()).isEqualTo(200);

        assertThat(oauth.revoke(tokens.path(kind).asString()).status()).isEqualTo(200);

        assertThat(oauth.using(tokens).rpc("ping").status()).isEqualTo(401);
        assertInvalidGrant(oauth.refresh(tokens));
    }

    @Test
    @DisplayName("an outage is 503 on both endpoints and spends nothing; a revoked key ends the grant")
    void outageThenRevokedKey() {
        JsonNode tokens = oauth.signIn("dsk_acme_bob");
        server.backend.validates(reply(500, "down"));
        server.clock.advance(Duration.ofSeconds(61));
        for (Answer during : List.of(oauth.using(tokens).rpc("ping"), oauth.refresh(tokens))) {
            assertThat(during.status()).isEqualTo(503);
            assertThat(during.header("Retry-After")).isNotNull();
            assertThat(during.header("WWW-Authenticate")).isNull();
        }

        server.backend.reset();
        server.clock.advance(RefreshTokens.GRACE.plusSeconds(1));
        JsonNode renewed = oauth.refresh(tokens).json();
        assertThat(oauth.using(renewed).rpc("ping").status()).isEqualTo(200);

        server.backend.validates(reply(200, "{\"valid\":false}"));
        server.clock.advance(Duration.ofSeconds(61));
        assertThat(oauth.using(renewed).rpc("ping").status()).isEqualTo(401);
        server.backend.reset();
        assertInvalidGrant(oauth.refresh(renewed));
    }

    @Test
    @DisplayName("clients, grants and a generated secret survive a restart, and a new JWT_SECRET signs no one out")
    void restartAndRotation() throws IOException {
        String older = "a".repeat(32);
        try (var own = OAuthServer.start()) {
            var client = new OAuthClient(own::client);
            JsonNode tokens = client.signIn("dsk_acme");
            own.restart();
            assertThat(client.using(tokens).rpc("ping").status()).isEqualTo(200);

            own.restart("JWT_SECRET=" + older);
            assertThat(client.using(tokens).rpc("ping").status()).isEqualTo(401);
            JsonNode refreshed = client.refresh(tokens).json();

            own.restart("JWT_SECRET=" + "b".repeat(32), "JWT_SECRET_PREVIOUS=" + older);
            assertThat(client.using(refreshed).rpc("ping").status()).isEqualTo(200);
        }
    }

    private static void assertInvalidGrant(Answer answer) {
        assertThat(answer.status()).as(answer.text()).isEqualTo(400);
        assertThat(answer.json().path("error").asString()).as(answer.text()).isEqualTo("invalid_grant");
    }
}
