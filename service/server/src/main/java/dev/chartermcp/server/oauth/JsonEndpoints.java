package dev.chartermcp.server.oauth;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.nimbusds.oauth2.sdk.ErrorObject;
import com.nimbusds.oauth2.sdk.OAuth2Error;
import dev.chartermcp.common.Json;
import dev.chartermcp.server.http.Denial;
import dev.chartermcp.server.http.Visit;
import dev.chartermcp.server.observe.Events;
import java.time.Duration;
import java.util.Locale;
import java.util.function.Function;
import org.springframework.core.io.buffer.DataBufferLimitException;
import org.springframework.core.io.buffer.DataBufferUtils;
import org.springframework.http.CacheControl;
import org.springframework.http.MediaType;
import org.springframework.stereotype.Component;
import org.springframework.web.reactive.function.server.HandlerFunction;
import org.springframework.web.reactive.function.server.ServerRequest;
import org.springframework.web.reactive.function.server.ServerResponse;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;

/** What the OAuth endpoints that programs call have in common: small bodies, no caching, and errors in OAuth's shape. */
@Component
public final class JsonEndpoints {
    public static final int MAX_BODY_BYTES = 16 * 1024;

    private static final Duration UPLOAD_TIME = Duration.ofSeconds(10);

    private final Events events;

    JsonEndpoints(Events events) {
        this.events = events;
    }

    public static Mono<String> bodyOf(ServerRequest request) {
        return DataBufferUtils.join(request.exchange().getRequest().getBody(), MAX_BODY_BYTES)
                .map(buffer -> {
                    String text = buffer.toString(UTF_8);
                    DataBufferUtils.release(buffer);
                    return text;
                })
                .defaultIfEmpty("")
                .timeout(
                        UPLOAD_TIME,
                        Mono.error(() -> new Denial(408, "REQUEST_TIMEOUT", "The body did not arrive within 10 s.")))
                .onErrorMap(
                        DataBufferLimitException.class,
                        large -> new Denial(413, "PAYLOAD_TOO_LARGE", "The body is over 16 KB."));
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
