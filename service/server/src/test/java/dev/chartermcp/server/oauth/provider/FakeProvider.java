package dev.chartermcp.server.oauth.provider;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.MACSigner;
import com.nimbusds.jose.crypto.RSASSASigner;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jose.jwk.gen.RSAKeyGenerator;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import dev.chartermcp.common.Json;
import dev.chartermcp.server.testing.FakeBackend;
import java.text.ParseException;
import java.time.Clock;
import java.util.stream.Stream;

/** An OpenID provider on loopback that signs whatever a test asks, for the answers that a real one will not give. */
final class FakeProvider implements AutoCloseable {
    private final FakeBackend http = new FakeBackend();
    private final RSAKey key = new RSAKeyGenerator(2048).keyID("one").generate();

    volatile String idToken = "";
    volatile boolean down;

    FakeProvider() throws JOSEException {
        http.answers((request, response) -> FakeBackend.reply(down ? 502 : 200, documentAt(request.target()))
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
                new JWSHeader.Builder(JWSAlgorithm.RS256).keyID("one").build(), all.build());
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

    private String documentAt(String path) {
        return switch (path) {
            case "/keys" -> new JWKSet(key).toString();
            case "/token" -> Json.object().put("id_token", idToken).toString();
            default -> """
                    {"issuer":"@","authorization_endpoint":"@/login","token_endpoint":"@/token","jwks_uri":"@/keys",
                     "subject_types_supported":["public"]}""".replace("@", issuer());
        };
    }
}
