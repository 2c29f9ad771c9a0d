package dev.chartermcp.core.web;

import static java.util.Objects.requireNonNull;

import dev.chartermcp.common.Json;
import dev.chartermcp.core.observe.EventLog;
import dev.chartermcp.core.request.IncomingRequest;
import dev.chartermcp.core.request.RequestRefusedException;
import dev.chartermcp.spi.BackendException;
import dev.chartermcp.spi.ToolException;
import org.springframework.http.CacheControl;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.server.reactive.ServerHttpResponse;
import org.springframework.stereotype.Component;
import org.springframework.web.ErrorResponse;
import reactor.core.publisher.Mono;
import reactor.netty.channel.AbortedException;

/** Answers whatever went wrong on any route in one shape, with nothing of the server's insides in it. */
@Component
final class ErrorResponses {
    private final EventLog events;

    ErrorResponses(EventLog events) {
        this.events = events;
    }

    Mono<Void> answer(Throwable failure, IncomingRequest incoming, ServerHttpResponse response) {
        if (failure instanceof AbortedException || response.isCommitted()) {
            return Mono.error(failure);
        }
        RequestRefusedException refusal = refusalOf(failure, incoming);
        response.setRawStatusCode(refusal.status());
        refusal.headers().forEach(response.getHeaders()::set);
        response.getHeaders().setContentType(MediaType.APPLICATION_JSON);
        response.getHeaders().setCacheControl(CacheControl.noStore());
        return response.writeWith(Mono.just(
                response.bufferFactory().wrap(Json.MAPPER.writeValueAsBytes(refusal.toJson(incoming.trace())))));
    }

    /** Records the failure, and gives what the client may know of it. */
    private RequestRefusedException refusalOf(Throwable failure, IncomingRequest incoming) {
        if (failure instanceof RequestRefusedException refusal) {
            events.refused(refusal.code(), incoming.trace(), incoming.address());
            return refusal;
        }
        if (failure instanceof ToolException error) {
            boolean theirs =
                    error instanceof BackendException refused && (refused.status() == 403 || refused.status() == 404);
            String message = requireNonNull(error.getMessage());
            if (theirs) {
                return new RequestRefusedException(((BackendException) error).status(), error.code(), message);
            }
            return error.code().equals("INVALID_ARGUMENTS")
                    ? new RequestRefusedException(400, error.code(), message)
                    : RequestRefusedException.unavailable(message);
        }
        if (failure instanceof ErrorResponse error && error.getStatusCode() instanceof HttpStatus status) {
            return new RequestRefusedException(status.value(), status.name(), status.getReasonPhrase() + ".");
        }
        events.failed(incoming.trace(), failure);
        return new RequestRefusedException(
                500, "INTERNAL_ERROR", "The server failed. Tell the operator, with the request id.");
    }
}
