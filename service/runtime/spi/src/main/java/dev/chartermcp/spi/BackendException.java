package dev.chartermcp.spi;

import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The backend answered with an error status. A handler that lets it pass shows it as a tool error. */
public final class BackendException extends ToolException {
    /** The code of a 404 that is not in the backend's error shape, and so says nothing of the thing asked for. */
    public static final String ROUTE_MISSING = "BACKEND_ROUTE_MISSING";

    /** The code of the {@link ToolException} for a reply that the server will not hold. */
    public static final String REPLY_TOO_LARGE = "BACKEND_REPLY_TOO_LARGE";

    private static final Pattern CODE = Pattern.compile("[A-Z][A-Z0-9_]{1,63}");

    private final int status;

    public BackendException(int status, String code, String message, String hint, @Nullable JsonNode details) {
        super(code, message, hint, details);
        this.status = status;
    }

    /** The error for a reply that cannot be used. {@code how} completes the sentence "The backend's reply …". */
    public static ToolException badReply(String how) {
        return new ToolException(
                "BACKEND_BAD_REPLY",
                "The backend's reply " + how + ".",
                "If this call changes data, check whether it did before you repeat it. If the error persists, tell"
                        + " the operator, with the request id.");
    }

    /** The first of a backend's values that is fit to be an error's code. */
    public static Optional<String> codeAmong(Stream<JsonNode> values) {
        return values.filter(JsonNode::isString)
                .map(JsonNode::stringValue)
                .filter(CODE.asMatchPredicate())
                .findFirst();
    }

    /** The reply's HTTP status, which is a 2xx if the backend reported the failure in its body. */
    public int status() {
        return status;
    }

    /** Whether the backend said that there is no such thing. An outage never does, whatever its code. */
    public boolean isAbsence() {
        return status < 500
                && !code().equals(ROUTE_MISSING)
                && (status == 404 || status == 410 || code().endsWith("NOT_FOUND"));
    }
}
