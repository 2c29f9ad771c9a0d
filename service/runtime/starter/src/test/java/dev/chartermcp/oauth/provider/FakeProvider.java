package dev.chartermcp.oauth.provider;

import static dev.chartermcp.testing.OAuthClient.parameterOf;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JOSEObjectType;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.JWSObject;
import com.nimbusds.jose.Payload;
import com.nimbusds.jose.crypto.ECDSASigner;
import com.nimbusds.jose.crypto.MACSigner;
import com.nimbusds.jose.crypto.RSASSASigner;
import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jose.jwk.ECKey;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jose.jwk.gen.ECKeyGenerator;
import com.nimbusds.jose.jwk.gen.RSAKeyGenerator;
import com.nimbusds.jwt.SignedJWT;
import com.nimbusds.oauth2.sdk.util.URLUtils;
import dev.chartermcp.common.Json;
import dev.chartermcp.testing.Answer;
import dev.chartermcp.testing.FakeBackend;
import dev.chartermcp.testing.OAuthClient;
import dev.chartermcp.testing.TestServer;
import java.text.ParseException;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import reactor.core.publisher.Mono;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** An OpenID provider on loopback that signs whatever a test asks, for the answers that a real one will not give. */
final class FakeProvider implements AutoCloseable {
    private final FakeBackend http = new FakeBackend();
    private final RSAKey key = new RSAKeyGenerator(2048).keyID("one").generate();
    private final Map<JWSAlgorithm, ECKey> curveKeys = Map.of(
            JWSAlgorithm.ES256, new ECKeyGenerator(Curve.P_256).keyID("ES256").generate(),
            JWSAlgorithm.ES384, new ECKeyGenerator(Curve.P_384).keyID("ES384").generate(),
            JWSAlgorithm.ES512, new ECKeyGenerator(Curve.P_521).keyID("ES512").generate());

    /** Each is good once, as at a provider that rotates them. */
    final Set<String> refreshTokens = ConcurrentHashMap.newKeySet();

    volatile String idToken = "";
    volatile String accessToken = "opaque";
    volatile boolean offersOfflineAccess;
    volatile boolean refreshesUnasked;

    /** What the token endpoint answers while it is out of order. */
    volatile FakeBackend.Script fault;

    volatile FakeBackend.Script exchange = FakeBackend.reply(400, "{}");
    volatile FakeBackend.Script userInfo = FakeBackend.reply(404, "{}");

    /** What follows the origin in the issuer that the metadata names. */
    volatile String issuerPath = "";

    /** By key id, the one issuer for which it may sign. */
    volatile Map<String, String> keyIssuers = Map.of();

    volatile Duration tokenDelay = Duration.ofMillis(20);
    volatile boolean down;
    volatile JOSEObjectType type = JOSEObjectType.JWT;
    volatile JWSAlgorithm algorithm = JWSAlgorithm.RS256;

    FakeProvider() throws JOSEException {
        http.answers((request, response) -> (switch (request.target()) {
                    case "/token" ->
                        request.body().contains("token-exchange")
                                ? exchange
                                : tokens(
                                        URLUtils.parseParameters(request.body()).get("refresh_token"));
                    case "/userinfo" ->
                        ("Bearer " + accessToken).equals(request.headers().get("Authorization"))
                                ? userInfo
                                : FakeBackend.reply(401, "{}");
                    default ->
                        FakeBackend.reply(down ? 502 : 200, request.target().equals("/keys") ? keys() : metadata());
                })
                .answer(request, response));
    }

    String origin() {
        return http.url();
    }

    String issuer() {
        return origin() + issuerPath;
    }

    /** {@code claims} are {@code name=value}, over a valid token for the user ann. A list or an object is JSON, in single quotes. */
    String sign(Clock clock, String... claims) throws JOSEException {
        ObjectNode all = Json.object()
                .put("iss", issuer())
                .put("sub", "ann")
                .put("exp", clock.instant().getEpochSecond() + 3600);
        ECKey curveKey = curveKeys.get(algorithm);
        var token = new JWSObject(
                new JWSHeader.Builder(algorithm)
                        .type(type)
                        .keyID(curveKey == null ? "one" : curveKey.getKeyID())
                        .build(),
                new Payload(with(all, claims).toString()));
        token.sign(curveKey == null ? new RSASSASigner(key) : new ECDSASigner(curveKey));
        return token.serialize();
    }

    /** From now on userinfo gives these claims, which are written as for {@link #sign}. */
    void describes(String... claims) {
        userInfo = FakeBackend.reply(
                200, with(Json.object().put("sub", "ann"), claims).toString());
    }

    /** A whole brokered sign-in, up to Charter's answer to the browser that comes back. */
    Answer signIn(TestServer server, OAuthClient oauth, String scope, String... claims) throws JOSEException {
        Answer page = oauth.authorize("scope=" + scope);
        Answer toProvider = oauth.submit(page);
        Stream<String> usual = Stream.of("aud=charter", "org_id=acme", "nonce=" + parameterOf(toProvider, "nonce"));
        idToken = sign(server.clock, Stream.concat(usual, Stream.of(claims)).toArray(String[]::new));
        return server.client()
                .at("/oauth/callback?code=c&state=" + parameterOf(toProvider, "state"))
                .with("Cookie", OAuthClient.cookieOf(page))
                .get();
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

    private static ObjectNode with(ObjectNode all, String... claims) {
        for (String claim : claims) {
            String[] pair = claim.split("=", 2);
            if (pair[1].isEmpty()) {
                all.remove(pair[0]);
            } else if (pair[1].matches("[\\[{].*|true|false|\\d+")) {
                all.set(pair[0], Json.MAPPER.readTree(pair[1].replace('\'', '"')));
            } else {
                all.put(pair[0], pair[1]);
            }
        }
        return all;
    }

    private FakeBackend.Script tokens(List<String> presented) {
        if (fault != null) {
            return fault;
        }
        if (presented != null && !refreshTokens.remove(presented.get(0))) {
            return FakeBackend.reply(400, "{\"error\":\"invalid_grant\"}");
        }
        ObjectNode tokens = Json.object().put("id_token", idToken).put("access_token", accessToken);
        if (offersOfflineAccess || refreshesUnasked) {
            String next = UUID.randomUUID().toString();
            refreshTokens.add(next);
            tokens.put("refresh_token", next);
        }
        return (request, response) -> Mono.delay(tokenDelay)
                .then(FakeBackend.reply(200, tokens.toString()).answer(request, response));
    }

    private String keys() {
        ArrayNode keys = Json.array();
        Stream.<JWK>concat(Stream.of(key), curveKeys.values().stream())
                .forEach(one -> keys.add(Json.MAPPER
                        .<ObjectNode>valueToTree(one.toPublicJWK().toJSONObject())
                        .put("issuer", keyIssuers.getOrDefault(one.getKeyID(), issuer()))));
        return Json.object().set("keys", keys).toString();
    }

    private String metadata() {
        return """
                {"issuer":"%s","authorization_endpoint":"@/login","token_endpoint":"@/token","jwks_uri":"@/keys",
                 "userinfo_endpoint":"@/userinfo","subject_types_supported":["public"],"scopes_supported":["openid","%s"]}""".formatted(issuer(), offersOfflineAccess ? "offline_access" : "email")
                .replace("@", origin());
    }
}
