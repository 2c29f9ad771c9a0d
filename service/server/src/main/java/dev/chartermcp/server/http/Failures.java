package dev.chartermcp.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.chartermcp.server.observe.Events;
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
final class Failures {
    private final Events events;

    Failures(Events events) {
        this.events = events;
    }

    Mono<Void> answer(Throwable failure, Visit visit, HttpServerResponse response) {
        if (failure instanceof AbortedException || response.hasSentHeaders()) {
            return Mono.error(failure);
        }
        Denial denial = denialOf(failure, visit);
        denial.headers().forEach(response::header);
        return response.status(denial.status())
                .header("Content-Type", "application/json")
                .header("Cache-Control", "no-store")
                .sendString(Mono.just(denial.toJson(visit.trace()).toString()), UTF_8)
                .then();
    }

    /** Records the failure, and gives what the client may know of it. */
    Denial denialOf(Throwable failure, Visit visit) {
        if (failure instanceof Denial denial) {
            events.refused(denial.code(), visit.trace(), visit.address());
            return denial;
        }
        if (failure instanceof ToolException error) {
            boolean theirs =
                    error instanceof BackendException refused && (refused.status() == 403 || refused.status() == 404);
            String message = requireNonNull(error.getMessage());
            if (theirs) {
                return new Denial(((BackendException) error).status(), error.code(), message);
            }
            return error.code().equals("INVALID_ARGUMENTS")
                    ? new Denial(400, error.code(), message)
                    : Denial.unavailable(message);
        }
        if (failure instanceof ErrorResponse error && error.getStatusCode() instanceof HttpStatus status) {
            return new Denial(status.value(), status.name(), status.getReasonPhrase() + ".");
        }
        events.failed(visit.trace(), failure);
        return new Denial(500, "INTERNAL_ERROR", "The server failed. Tell the operator, with the request id.");
    }
}
