package dev.chartermcp.catalogues.miadi.spaces;

import static java.util.Objects.requireNonNull;

import dev.chartermcp.spi.BackendException;
import dev.chartermcp.spi.ToolException;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** What the backend's errors mean, and how much of them a caller may see. */
public final class SpaceErrors {
    private SpaceErrors() {}

    /** Whether the backend has the route, and said that it lacks what was asked for. */
    public static boolean isMissing(Throwable failure) {
        return failure instanceof BackendException refusal
                && refusal.status() == 404
                && !refusal.code().equals(BackendException.ROUTE_MISSING);
    }

    public static boolean hasStatus(Throwable failure, int status) {
        return failure instanceof BackendException refusal && refusal.status() == status;
    }

    public static boolean isTooLarge(Throwable failure) {
        return failure instanceof ToolException refusal && refusal.code().equals(BackendException.REPLY_TOO_LARGE);
    }

    /** The caller's names lose their prefix. If anyone else's is left, the backend's words are withheld. */
    static BackendException shown(BackendException refusal, @Nullable PrivateNames own) {
        String message = requireNonNull(refusal.getMessage());
        JsonNode details = refusal.details();
        if (!(message + details).contains(PrivateNames.MARK)) {
            return refusal;
        }
        if (own != null) {
            message = own.removeFrom(message);
            details = details == null ? null : own.removeFrom(details);
        }
        if ((message + details).contains(PrivateNames.MARK)) {
            message = "The backend answered with HTTP " + refusal.status() + ".";
            details = null;
        }
        return new BackendException(refusal.status(), refusal.code(), message, refusal.hint(), details);
    }
}
