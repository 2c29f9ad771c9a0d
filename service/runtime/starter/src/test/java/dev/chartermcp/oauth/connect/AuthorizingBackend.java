package dev.chartermcp.oauth.connect;

import com.nimbusds.oauth2.sdk.pkce.CodeChallenge;
import com.nimbusds.oauth2.sdk.pkce.CodeChallengeMethod;
import com.nimbusds.oauth2.sdk.pkce.CodeVerifier;
import com.nimbusds.oauth2.sdk.util.MultivaluedMapUtils;
import com.nimbusds.oauth2.sdk.util.URLUtils;
import dev.chartermcp.common.Json;
import dev.chartermcp.testing.FakeBackend;
import java.time.Duration;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import reactor.core.publisher.Mono;
import reactor.netty.http.server.HttpServerResponse;

/** A backend with an OAuth server of its own, whose codes and refresh tokens are good once. Its API says who called, and with what. */
final class AuthorizingBackend implements FakeBackend.Script {
    private record Code(String account, String challenge) {}

    final Map<String, String> accessTokens = new ConcurrentHashMap<>();
    final Map<String, String> refreshTokens = new ConcurrentHashMap<>();
    final AtomicInteger renewals = new AtomicInteger();

    /** What the token endpoint answers while it is out of order. */
    volatile FakeBackend.Script fault;

    private final Map<String, Code> codes = new ConcurrentHashMap<>();

    String codeFor(String account, String challenge) {
        String code = UUID.randomUUID().toString();
        codes.put(code, new Code(account, challenge));
        return code;
    }

    @Override
    public Mono<Void> answer(FakeBackend.Request request, HttpServerResponse response) {
        if (request.target().equals("/token")) {
            var form = MultivaluedMapUtils.toSingleValuedMap(URLUtils.parseParameters(request.body()));
            // Slow enough for calls to meet at it.
            return Mono.delay(Duration.ofMillis(50))
                    .then((fault == null ? tokensFor(form) : fault).answer(request, response));
        }
        String token = request.headers().get("Authorization", "").replace("Bearer ", "");
        String account = accessTokens.get(token);
        return (account == null
                        ? FakeBackend.reply(401, "{\"error\":\"Unknown token\"}")
                        : FakeBackend.reply(
                                200,
                                Json.object()
                                        .put("id", account)
                                        .put("name", token)
                                        .toString()))
                .answer(request, response);
    }

    private FakeBackend.Script tokensFor(Map<String, String> form) {
        String account = form.containsKey("code") ? redeem(form) : renew(form);
        if (account == null) {
            return FakeBackend.reply(400, "{\"error\":\"invalid_grant\"}");
        }
        String access = "access-" + UUID.randomUUID();
        String refresh = "refresh-" + UUID.randomUUID();
        accessTokens.put(access, account);
        refreshTokens.put(refresh, account);
        return FakeBackend.reply(
                200,
                Json.object()
                        .put("access_token", access)
                        .put("refresh_token", refresh)
                        .put("expires_in", 3600)
                        .toString());
    }

    private String redeem(Map<String, String> form) {
        Code code = codes.remove(form.get("code"));
        var challenge = CodeChallenge.compute(CodeChallengeMethod.S256, new CodeVerifier(form.get("code_verifier")));
        return code != null && code.challenge().equals(challenge.getValue()) ? code.account() : null;
    }

    private String renew(Map<String, String> form) {
        renewals.incrementAndGet();
        return refreshTokens.remove(form.get("refresh_token"));
    }
}
