package dev.chartermcp.local.ignitionrag.stored;

import dev.chartermcp.local.ApiException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What is recorded of work that fails after its request was answered. */
public final class Failures {
    private static final Logger LOG = LoggerFactory.getLogger(Failures.class);

    private Failures() {}

    /** The failure itself if it was written for the caller. Any other goes to the log alone. */
    public static ApiException explain(Throwable thrown) {
        if (thrown instanceof ApiException failure) {
            return failure;
        }
        LOG.error("Work in the background failed", thrown);
        return new ApiException(500, "INTERNAL_ERROR", "The backend failed unexpectedly. Its log has the cause.");
    }
}
