package dev.chartermcp.embedded;

import static java.util.Objects.requireNonNull;

import dev.chartermcp.outbound.OutboundException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Decides what a caller is told of a failure. */
public final class Failures {
    private static final Logger LOG = LoggerFactory.getLogger(Failures.class);

    private Failures() {}

    /** The failure's own words if they were written for the caller. Any other goes to the log alone. */
    public static ApiException explain(Throwable thrown) {
        if (thrown instanceof ApiException failure) {
            return failure;
        }
        if (thrown instanceof OutboundException failure) {
            return new ApiException(400, failure.reason().name(), requireNonNull(failure.getMessage()));
        }
        LOG.error("An embedded backend failed unexpectedly", thrown);
        return new ApiException(500, "INTERNAL_ERROR", "The backend failed unexpectedly. Its log has the cause.");
    }
}
