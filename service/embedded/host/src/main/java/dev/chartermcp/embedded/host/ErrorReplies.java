package dev.chartermcp.embedded.host;

import dev.chartermcp.common.Json;
import dev.chartermcp.embedded.ApiException;
import dev.chartermcp.embedded.Failures;
import org.springframework.core.io.buffer.DataBufferLimitException;
import org.springframework.http.HttpStatus;
import org.springframework.http.HttpStatusCode;
import org.springframework.http.MediaType;
import org.springframework.http.server.reactive.ServerHttpResponse;
import org.springframework.web.server.ResponseStatusException;
import org.springframework.web.server.ServerWebExchange;
import org.springframework.web.server.WebExceptionHandler;
import reactor.core.publisher.Mono;

/** Turns every failure into a reply in the contract's shape. */
final class ErrorReplies implements WebExceptionHandler {

    @Override
    public Mono<Void> handle(ServerWebExchange exchange, Throwable thrown) {
        ServerHttpResponse response = exchange.getResponse();
        if (response.isCommitted()) {
            return Mono.error(thrown);
        }
        ApiException failure = explain(thrown);
        response.setStatusCode(HttpStatusCode.valueOf(failure.status()));
        if (failure.status() == HttpStatus.NOT_FOUND.value() && thrown instanceof ResponseStatusException) {
            // A 404 in the error shape means "no such id", so a missing route must not have that shape.
            return response.setComplete();
        }
        response.getHeaders().setContentType(MediaType.APPLICATION_JSON);
        byte[] body = Json.MAPPER.writeValueAsBytes(failure.toJson());
        return response.writeWith(Mono.just(response.bufferFactory().wrap(body)));
    }

    private static ApiException explain(Throwable thrown) {
        if (thrown instanceof DataBufferLimitException) {
            return refusal(new ResponseStatusException(HttpStatus.CONTENT_TOO_LARGE));
        }

        if (thrown instanceof ResponseStatusException failure
                && failure.getStatusCode().is4xxClientError()) {
            return refusal(failure);
        }
        return Failures.explain(thrown);
    }

    private static ApiException refusal(ResponseStatusException failure) {
        HttpStatus status = HttpStatus.valueOf(failure.getStatusCode().value());
        return switch (status) {
            case BAD_REQUEST ->
                ApiException.invalid("A parameter or the body is missing, malformed or of the wrong type.");
            case CONTENT_TOO_LARGE ->
                new ApiException(
                        status.value(),
                        status.name(),
                        "The request is larger than " + HostConfiguration.MAX_BODY_MEGABYTES + " MB.");
            default -> new ApiException(status.value(), status.name(), status.getReasonPhrase() + ".");
        };
    }
}
