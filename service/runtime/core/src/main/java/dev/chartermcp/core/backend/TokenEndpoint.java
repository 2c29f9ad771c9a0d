package dev.chartermcp.core.backend;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chartermcp.common.budget.Account;
import dev.chartermcp.core.settings.CharterProperties.ClientAuth;
import dev.chartermcp.core.settings.OAuthClient;
import dev.chartermcp.spi.ToolException;
import dev.chartermcp.spi.contract.ErrorShape;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.DefaultFullHttpRequest;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpVersion;
import java.net.URLEncoder;
import java.time.Duration;
import org.apache.commons.lang3.StringUtils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;

/**
 * The token endpoint of a backend's OAuth server, by RFC 6749. It follows no redirect.
 *
 * @param settings starts the names of the catalogue's variables
 */
record TokenEndpoint(
        OAuthClient client, Connections connections, String settings, ErrorShape errors, SecretMask secrets) {
    private static final Duration TIMEOUT = Duration.ofSeconds(10);

    /** For a token that does not say. If it ends sooner, the backend's 401 tells. */
    private static final Duration ASSUMED_LIFETIME = Duration.ofHours(1);

    private static final Logger log = LoggerFactory.getLogger(TokenEndpoint.class);

    static String loginOf(OAuthClient client) {
        return encoded(client.id()) + ":" + encoded(client.secret().value());
    }

    /** By the client credentials grant. Each subscription asks once, and fails only with a {@link ToolException}. */
    Mono<SharedToken.Issued> fetch() {
        return post("grant_type=client_credentials"
                        + (client.scope().isEmpty() ? "" : "&scope=" + encoded(client.scope())))
                .map(this::read)
                .doOnError(TokenEndpoint::warn);
    }

    static void warn(Throwable failure) {
        log.atWarn().addKeyValue("cause", failure.getMessage()).log("token request failed");
    }

    /** Sends a form, with the client's id and secret. */
    Mono<BackendReply> post(String grant) {
        return Mono.<BackendReply>create(outcome -> connections
                        .prepare(
                                client.tokenUrl(),
                                request(grant),
                                new ReplyBody(Account.unlimited(), status -> {}, outcome::success, outcome::error))
                        .start(TIMEOUT))
                .onErrorMap(this::unanswered);
    }

    private FullHttpRequest request(String grant) {
        String form = grant;
        if (client.auth() == ClientAuth.BODY) {
            form += "&client_id=" + encoded(client.id()) + "&client_secret="
                    + encoded(client.secret().value());
        }
        var request = new DefaultFullHttpRequest(
                HttpVersion.HTTP_1_1,
                HttpMethod.POST,
                StringUtils.defaultIfEmpty(client.tokenUrl().getRawPath(), "/"),
                Unpooled.wrappedBuffer(form.getBytes(UTF_8)));
        request.headers()
                .set(HttpHeaderNames.ACCEPT, HttpHeaderValues.APPLICATION_JSON)
                .set(HttpHeaderNames.CONTENT_TYPE, HttpHeaderValues.APPLICATION_X_WWW_FORM_URLENCODED);
        if (client.auth() == ClientAuth.BASIC) {
            request.headers().set(HttpHeaderNames.AUTHORIZATION, Logins.basic(loginOf(client)));
        }
        return request;
    }

    private SharedToken.Issued read(BackendReply reply) {
        if (reply.isLarge()) {
            throw failure("answered HTTP %d with more than a token".formatted(reply.status()), false);
        }
        JsonNode body = reply.jsonIfAny();
        String token = body.path("access_token").stringValue("");
        if (reply.succeeded() && token.matches("[!-~]+")) {
            return new SharedToken.Issued(token, SharedToken.lifetimeIn(body).orElse(ASSUMED_LIFETIME));
        }
        // A success that is no error may hold a token under another name.
        String said = reply.succeeded() && !body.has("error")
                ? ""
                : ErrorWords.of(reply, errors, secrets).message();
        throw failure(
                "answered HTTP %d with no access_token%s"
                        .formatted(reply.status(), said.isEmpty() ? "" : " (" + said + ")"),
                reply.status() >= 500 || reply.status() == 429);
    }

    private ToolException unanswered(Throwable cause) {
        if (Handshakes.failedIn(cause)) {
            return Handshakes.explain(cause, "the token endpoint", settings);
        }
        return NotConnectedException.Stage.PROXY.stopped(cause)
                ? Outages.ofProxy(cause)
                : failure("did not answer", true);
    }

    ToolException failure(String what, boolean mayPass) {
        return new ToolException(
                "BACKEND_TOKEN_FAILED",
                "The server has no token for the backend: the token endpoint " + what + ".",
                "Nothing was changed. " + (mayPass ? "Try again shortly. If it persists, ask" : "Ask")
                        + " the operator to check the " + settings + "OAUTH_ settings.");
    }

    static String encoded(String text) {
        return URLEncoder.encode(text, UTF_8);
    }
}
