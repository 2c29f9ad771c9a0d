package dev.chartermcp.oauth.provider;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JOSEObjectType;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.MACSigner;
import com.nimbusds.jose.crypto.RSASSASigner;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jose.jwk.gen.RSAKeyGenerator;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import com.nimbusds.oauth2.sdk.util.URLUtils;
import dev.chartermcp.common.Json;
import dev.chartermcp.testing.FakeBackend;
import java.text.ParseException;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import reactor.core.publisher.Mono;
import tools.jackson.databind.node.ObjectNode;

/** An OpenID provider on loopback that signs whatever a test asks, for the answers that a real one will not give. */
final class FakeProvider implements AutoCloseable {
    private final FakeBackend http = new FakeBackend();
    private final RSAKey key = new RSAKeyGenerator(2048).keyID("one").generate();

    /** Each is good once, as at a provider that rotates them. */
    final Set<String> refreshTokens = ConcurrentHashMap.newKeySet();

    volatile String idToken = "";
    volatile boolean offersOfflineAccess;

    /** What the token endpoint answers while it is out of order. */
    volatile FakeBackend.Script fault;

    volatile boolean down;
    volatile JOSEObjectType type = JOSEObjectType.JWT;

    FakeProvider() throws JOSEException {
        http.answers((request, response) -> (request.target().equals("/token")
                        ? tokens(URLUtils.parseParameters(request.body()).get("refresh_token"))
                        : FakeBackend.reply(down ? 502 : 200, documentAt(request.target())))
                .answer(request, response));
    }

    String issuer() {
        return http.url();
    }

    /** {@code claims} are {@code name=value}, over a valid token for the user ann. */
    String sign(Clock clock, String... claims) throws JOSEException {
        var all = new JWTClaimsSet.Builder()
                .issuer(issuer())
                .subject("ann")
                .claim("exp", clock.instant().getEpochSecond() + 3600);
        Stream.of(claims)
                .map(claim -> claim.split("=", 2))
                .forEach(pair -> all.claim(pair[0], pair[1].isEmpty() ? null : pair[1]));
        var token = new SignedJWT(
                new JWSHeader.Builder(JWSAlgorithm.RS256)
                        .type(type)
                        .keyID("one")
                        .build(),
                all.build());
        token.sign(new RSASSASigner(key));
        return token.serialize();
    }

    /** The classic forgery: the public key used as an HMAC secret. */
    String resignWithPublicKey(String token) throws JOSEException, ParseException {
        var forged = new SignedJWT(
                new JWSHeader.Builder(JWSAlgorithm.HS256).keyID("one").build(),
                SignedJWT.parse(token).getJWTClaimsSet());
        forged.sign(new MACSigner(key.toRSAPublicKey().getEncoded()));
        return forged.serialize();
    }

    @Override
    public void close() {
        http.close();
    }

    private FakeBackend.Script tokens(List<String> presented) {
        if (fault != null) {
            return fault;
        }
        if (presented != null && !refreshTokens.remove(presented.get(0))) {
            return FakeBackend.reply(400, "{\"error\":\"invalid_grant\"}");
        }
        ObjectNode tokens = Json.object().put("id_token", idToken);
        if (offersOfflineAccess) {
            String next = UUID.randomUUID().toString();
            refreshTokens.add(next);
            tokens.put("refresh_token", next);
        }
        return (request, response) -> Mono.delay(Duration.ofMillis(20))
                .then(FakeBackend.reply(200, tokens.toString()).answer(request, response));
    }

    private String documentAt(String path) {
        return path.equals("/keys")
                ? new JWKSet(key).toString()
                : """
                {"issuer":"@","authorization_endpoint":"@/login","token_endpoint":"@/token","jwks_uri":"@/keys",
                 "subject_types_supported":["public"],"scopes_supported":["openid","%s"]}""".formatted(offersOfflineAccess ? "offline_access" : "email")
                        .replace("@", issuer());
    }
}
