package dev.chartermcp.server.oauth;

import com.nimbusds.oauth2.sdk.ErrorObject;
import com.nimbusds.oauth2.sdk.OAuth2Error;
import com.nimbusds.oauth2.sdk.http.HTTPRequest;
import dev.chartermcp.common.Json;
import dev.chartermcp.server.http.Denial;
import dev.chartermcp.server.http.Visit;
import dev.chartermcp.server.limits.Attempts;
import dev.chartermcp.server.observe.Events;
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
    private final Events events;
    private final Attempts attempts;

    JsonEndpoints(Events events, Attempts attempts) {
        this.events = events;
        this.attempts = attempts;
    }

    /** For a form that a client posts with its credentials, as Nimbus reads it. A wrong one counts against its address. */
    public HandlerFunction<ServerResponse> ofForm(BiFunction<HTTPRequest, Visit, Mono<ObjectNode>> handler) {
        return of(200, request -> {
            Visit visit = Visit.of(request);
            return SmallBody.of(request)
                    .flatMap(body -> handler.apply(formOf(body, visit), visit))
                    .onErrorResume(
                            OAuthException.class,
                            failure -> attempts.count(visit.source()).then(Mono.error(failure)));
        });
    }

    public HandlerFunction<ServerResponse> of(int status, Function<ServerRequest, Mono<? extends JsonNode>> handler) {
        return request -> Mono.<JsonNode>defer(() -> handler.apply(request))
                .flatMap(body -> json(status).bodyValue(body))
                .onErrorResume(
                        OAuthException.class,
                        failure -> refuse(
                                request,
                                denialOf(failure.error()),
                                failure.error().getCode()))
                .onErrorResume(Denial.class, denial -> refuse(request, denial, errorCodeOf(denial)));
    }

    private static HTTPRequest formOf(String body, Visit visit) {
        var form = new HTTPRequest(HTTPRequest.Method.POST, URI.create("http://localhost/"));
        Stream.of("Content-Type", "Authorization")
                .filter(name -> visit.header(name) != null)
                .forEach(name -> form.setHeader(name, visit.header(name)));
        form.setBody(body);
        return form;
    }

    private Mono<ServerResponse> refuse(ServerRequest request, Denial denial, String error) {
        Visit visit = Visit.of(request);
        events.refused(denial.code(), visit.trace(), visit.address());
        return json(denial.status())
                .headers(headers -> denial.headers().forEach(headers::set))
                .bodyValue(Json.object()
                        .put("error", error)
                        .put("error_description", denial.message())
                        .put("request_id", visit.trace().requestId()));
    }

    private static Denial denialOf(ErrorObject error) {
        boolean client = error.equals(OAuth2Error.INVALID_CLIENT);
        var denial = new Denial(client ? 401 : 400, error.getCode().toUpperCase(Locale.ROOT), error.getDescription());
        return client ? denial.withHeader("WWW-Authenticate", "Basic realm=\"oauth\"") : denial;
    }

    private static String errorCodeOf(Denial denial) {
        return switch (denial.status()) {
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
