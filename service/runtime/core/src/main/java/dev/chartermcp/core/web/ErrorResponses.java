package dev.chartermcp.core.web;

import dev.chartermcp.core.request.IncomingRequest;
import dev.chartermcp.core.request.RequestRefusedException;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.chartermcp.core.observe.EventLog;
import dev.chartermcp.spi.BackendException;
import dev.chartermcp.spi.ToolException;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;
import org.springframework.web.ErrorResponse;
import reactor.core.publisher.Mono;
import reactor.netty.channel.AbortedException;
import reactor.netty.http.server.HttpServerResponse;

/** Answers whatever went wrong on any route in one shape, with nothing of the server's insides in it. */
@Component
final class ErrorResponses {
    private final EventLog events;

    ErrorResponses(EventLog events) {
        this.events = events;
    }

    Mono<Void> answer(Throwable failure, IncomingRequest incoming, HttpServerResponse response) {
        if (failure instanceof AbortedException || response.hasSentHeaders()) {
            return Mono.error(failure);
        }
        RequestRefusedException refusal = refusalOf(failure, incoming);
        refusal.headers().forEach(response::header);
        return response.status(refusal.status())
                .header("Content-Type", "application/json")
                .header("Cache-Control", "no-store")
                .sendString(Mono.just(refusal.toJson(incoming.trace()).toString()), UTF_8)
                .then();
    }

    /** Records the failure, and gives what the client may know of it. */
    RequestRefusedException refusalOf(Throwable failure, IncomingRequest incoming) {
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
        return new RequestRefusedException(500, "INTERNAL_ERROR", "The server failed. Tell the operator, with the request id.");
    }
}
