package dev.chartermcp.core.backend;

import static java.util.Objects.requireNonNull;

import dev.chartermcp.common.budget.NoRoomException;
import dev.chartermcp.spi.BackendException;
import dev.chartermcp.spi.ToolException;
import io.github.resilience4j.bulkhead.BulkheadFullException;
import io.github.resilience4j.circuitbreaker.CallNotPermittedException;
import java.io.IOException;
import java.util.Set;
import java.util.concurrent.TimeoutException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Turns a request that got no reply into an error that says whether it is safe to repeat. */
public final class Outages {
    public static final String OUTCOME_UNKNOWN = "BACKEND_OUTCOME_UNKNOWN";
    static final String CHECK_FIRST = "Read the current state to see whether it took effect before you repeat it.";

    private static final Logger log = LoggerFactory.getLogger(Outages.class);
    private static final String TRY_AGAIN = "Nothing was changed. Try again shortly.";
    private static final Pattern PROXY_STATUS = Pattern.compile("status: (\\d{3})");
    private static final Set<String> INVITE_A_RETRY =
            Set.of("BACKEND_UNAVAILABLE", "BACKEND_TIMEOUT", "BACKEND_BUSY", "SERVER_BUSY", "RATE_LIMITED");

    private Outages() {}

    /** What {@code error} becomes in a call that has changed something already, and so must not simply be repeated. */
    public static ToolException afterAWrite(ToolException error) {
        String message = error.getMessage() + " By then the backend had carried out this call, or a part of it.";
        if (INVITE_A_RETRY.contains(error.code())) {
            return new ToolException(OUTCOME_UNKNOWN, message, CHECK_FIRST);
        }
        return error.code().equals(BackendException.REPLY_TOO_LARGE)
                ? new ToolException(error.code(), message, CHECK_FIRST)
                : error;
    }

    static ToolException busy() {
        return new ToolException("BACKEND_BUSY", "Too many calls are waiting for the backend.", TRY_AGAIN);
    }

    static ToolException ofProxy(Throwable failure) {
        Matcher status = PROXY_STATUS.matcher(ExceptionUtils.getRootCauseMessage(failure));
        return new ToolException(
                "BACKEND_UNAVAILABLE",
                status.find()
                        ? "The proxy answered HTTP %s, and made no connection to the backend."
                                .formatted(status.group(1))
                        : "The backend cannot be reached through the proxy.",
                "Nothing was changed. If it persists, ask the operator to check BACKEND_PROXY and BACKEND_NO_PROXY.");
    }

    /** {@code settings} starts the names of the catalogue's variables. */
    static ToolException explain(Throwable failure, BackendRequest request, Sender sender, String settings) {
        if (failure instanceof ToolException explained) {
            return explained;
        }
        if (failure instanceof NoRoomException noRoom) {
            return BackendErrors.noRoom(noRoom);
        }
        if (failure instanceof BulkheadFullException) {
            return busy();
        }
        if (Handshakes.failedIn(failure)) {
            ToolException refused = Handshakes.explain(failure, "the backend", settings);
            warn(sender, refused.getMessage());
            return refused;
        }
        if (!(failure instanceof CallNotPermittedException)) {
            Throwable cause = failure instanceof NotConnectedException ? requireNonNull(failure.getCause()) : failure;
            warn(sender, cause.getClass().getSimpleName());
        }
        if (NotConnectedException.Stage.PROXY.stopped(failure)) {
            return ofProxy(failure);
        }
        if (neverSent(failure)) {
            return new ToolException("BACKEND_UNAVAILABLE", "The backend cannot be reached.", TRY_AGAIN);
        }
        boolean timedOut = failure instanceof TimeoutException;
        String what = timedOut ? "The backend did not answer in time" : "The backend's reply was cut off";
        return sender.changes(request)
                ? new ToolException(OUTCOME_UNKNOWN, what + ", so the outcome of this call is unknown.", CHECK_FIRST)
                : new ToolException(timedOut ? "BACKEND_TIMEOUT" : "BACKEND_UNAVAILABLE", what + ".", TRY_AGAIN);
    }

    /** A pooled connection that the backend had already closed fails this way. */
    static boolean isDroppedConnection(Throwable failure) {
        return !neverSent(failure) && (failure instanceof IOException || failure.getCause() instanceof IOException);
    }

    private static boolean neverSent(Throwable failure) {
        return failure instanceof CallNotPermittedException
                || failure instanceof NotConnectedException
                || Handshakes.failedIn(failure);
    }

    private static void warn(Sender sender, @Nullable String cause) {
        log.atWarn()
                .addKeyValue("requestId", sender.trace().requestId())
                .addKeyValue("cause", cause)
                .log("backend request failed");
    }
}
