package dev.chartermcp.oauth;

import com.nimbusds.oauth2.sdk.ErrorObject;
import com.nimbusds.oauth2.sdk.OAuth2Error;
import com.nimbusds.oauth2.sdk.http.HTTPRequest;
import dev.chartermcp.common.Json;
import dev.chartermcp.core.limits.Attempts;
import dev.chartermcp.core.observe.EventLog;
import dev.chartermcp.core.request.IncomingRequest;
import dev.chartermcp.core.request.RequestRefusedException;
import java.net.URI;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.springframework.http.CacheControl;
import org.springframework.http.MediaType;
import org.springframework.stereotype.Component;
import org.springframework.web.reactive.function.server.HandlerFunction;
import org.springframework.web.reactive.function.server.ServerRequest;
import org.springframework.web.reactive.function.server.ServerResponse;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** What the OAuth endpoints that programs call have in common: no caching, and errors in OAuth's shape. */
@Component
public final class JsonEndpoints {
    private final EventLog events;
    private final Attempts attempts;

    JsonEndpoints(EventLog events, Attempts attempts) {
        this.events = events;
        this.attempts = attempts;
    }

    /** For a form that a client posts with its credentials, as Nimbus reads it. A wrong one counts against its address. */
    public HandlerFunction<ServerResponse> ofForm(BiFunction<HTTPRequest, IncomingRequest, Mono<ObjectNode>> handler) {
        return of(200, request -> {
            IncomingRequest incoming = IncomingRequest.of(request);
            return SmallBody.of(request)
                    .flatMap(body -> handler.apply(formOf(body, incoming), incoming))
                    .onErrorResume(
                            OAuthException.class,
                            failure -> attempts.count(incoming.source()).then(Mono.error(failure)));
        });
    }

    public HandlerFunction<ServerResponse> of(int status, Function<ServerRequest, Mono<? extends JsonNode>> handler) {
        return request -> Mono.<JsonNode>defer(() -> handler.apply(request))
                .flatMap(body -> json(status).bodyValue(body))
                .onErrorResume(
                        OAuthException.class,
                        failure -> refuse(
                                request,
                                refusalOf(failure.error()),
                                failure.error().getCode()))
                .onErrorResume(
                        RequestRefusedException.class, refusal -> refuse(request, refusal, errorCodeOf(refusal)));
    }

    private static HTTPRequest formOf(String body, IncomingRequest incoming) {
        var form = new HTTPRequest(HTTPRequest.Method.POST, URI.create("http://localhost/"));
        Stream.of("Content-Type", "Authorization")
                .filter(name -> incoming.header(name) != null)
                .forEach(name -> form.setHeader(name, incoming.header(name)));
        form.setBody(body);
        return form;
    }

    private Mono<ServerResponse> refuse(ServerRequest request, RequestRefusedException refusal, String error) {
        IncomingRequest incoming = IncomingRequest.of(request);
        events.refused(refusal.code(), incoming.trace(), incoming.address());
        return json(refusal.status())
                .headers(headers -> refusal.headers().forEach(headers::set))
                .bodyValue(Json.object()
                        .put("error", error)
                        .put("error_description", refusal.message())
                        .put("request_id", incoming.trace().requestId()));
    }

    private static RequestRefusedException refusalOf(ErrorObject error) {
        boolean client = error.equals(OAuth2Error.INVALID_CLIENT);
        var refusal = new RequestRefusedException(
                client ? 401 : 400, error.getCode().toUpperCase(Locale.ROOT), error.getDescription());
        return client ? refusal.withHeader("WWW-Authenticate", "Basic realm=\"oauth\"") : refusal;
    }

    private static String errorCodeOf(RequestRefusedException refusal) {
        return switch (refusal.status()) {
            case 401 -> "invalid_token";
            case 403 -> "access_denied";
            case 429, 503 -> "temporarily_unavailable";
            default -> "invalid_request";
        };
    }

    private static ServerResponse.BodyBuilder json(int status) {
        return ServerResponse.status(status)
                .contentType(MediaType.APPLICATION_JSON)
                .cacheControl(CacheControl.noStore());
    }
}
