package dev.chartermcp.core.backend;

import dev.chartermcp.spi.Caller;
import dev.chartermcp.spi.ToolException;
import reactor.core.publisher.Mono;

/** Gives one user's own credential for a backend. No method blocks, and each fails only with a {@link ToolException}. */
public interface UserCredential extends Caller.Credential {

    /** The error for a user who has none. {@code hint} says how to get one. */
    static ToolException required(String message, String hint) {
        return new ToolException("USER_CREDENTIAL_REQUIRED", message, hint);
    }

    /** What to send now. */
    Mono<String> value();

    /** After a 401: another that is worth one more try, if there is one. */
    default Mono<String> inPlaceOf(String refused) {
        return Mono.empty();
    }

    /** After the last 401: what its user can do. If it is empty, the reply is handed on like any other. */
    default Mono<String> adviceOnRefusal() {
        return Mono.empty();
    }
}
