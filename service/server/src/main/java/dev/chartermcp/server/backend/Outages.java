package dev.chartermcp.server.backend;

import dev.chartermcp.server.observe.Trace;
import dev.chartermcp.spi.ToolException;
import io.github.resilience4j.bulkhead.BulkheadFullException;
import io.github.resilience4j.circuitbreaker.CallNotPermittedException;
import java.io.IOException;
import java.net.ConnectException;
import java.net.UnknownHostException;
import java.util.concurrent.TimeoutException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Turns a request that got no reply into an error that says whether it is safe to repeat. */
final class Outages {
    private static final Logger log = LoggerFactory.getLogger(Outages.class);
    private static final String TRY_AGAIN = "Nothing was changed. Try again shortly.";

    private Outages() {}

    static ToolException explain(Throwable failure, BackendRequest request, Trace trace) {
        if (failure instanceof ToolException explained) {
            return explained;
        }
        if (failure instanceof BulkheadFullException) {
            return new ToolException("BACKEND_BUSY", "Too many calls are waiting for the backend.", TRY_AGAIN);
        }
        if (!(failure instanceof CallNotPermittedException)) {
            log.atWarn()
                    .addKeyValue("requestId", trace.requestId())
                    .addKeyValue("cause", failure.getClass().getSimpleName())
                    .log("backend request failed");
        }
        if (neverSent(failure)) {
            return new ToolException("BACKEND_UNAVAILABLE", "The backend cannot be reached.", TRY_AGAIN);
        }
        boolean timedOut = failure instanceof TimeoutException;
        String what = timedOut ? "The backend did not answer in time" : "The backend's reply was cut off";
        if (request.isRead()) {
            return new ToolException(timedOut ? "BACKEND_TIMEOUT" : "BACKEND_UNAVAILABLE", what + ".", TRY_AGAIN);
        }
        return new ToolException(
                "BACKEND_OUTCOME_UNKNOWN",
                what + ", so the outcome of this call is unknown.",
                "Read the current state to see whether it took effect before you repeat it.");
    }

    /** A pooled connection that the backend had already closed fails this way. */
    static boolean isDroppedConnection(Throwable failure) {
        return !neverSent(failure) && (failure instanceof IOException || failure.getCause() instanceof IOException);
    }

    private static boolean neverSent(Throwable failure) {
        return failure instanceof CallNotPermittedException
                || failure instanceof ConnectException
                || failure instanceof UnknownHostException;
    }
}
