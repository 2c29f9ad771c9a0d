package dev.chartermcp.core.backend;

import dev.chartermcp.common.budget.NoRoomException;
import dev.chartermcp.spi.BackendException;
import dev.chartermcp.spi.ToolException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Turns what a backend answered into an error that a model can act on. */
public final class BackendErrors {
    public static final String TOO_LARGE = "BACKEND_REPLY_TOO_LARGE";
    public static final String ROUTE_MISSING = "BACKEND_ROUTE_MISSING";

    private static final Pattern GATEWAY_CODE = Pattern.compile("GATEWAY|UPSTREAM|TIME_?D?_?OUT|UNAVAILABLE");
    private static final Pattern CODE = Pattern.compile("[A-Z][A-Z0-9_]{1,63}");
    private static final int MAX_MESSAGE_LENGTH = 2_000;
    private static final int MAX_DETAILS_LENGTH = 8_000;
    private static final List<String> NOT_DETAILS = List.of("error", "message", "code", "status", "success", "stack");
    private static final String TELL_THE_OPERATOR = "Retrying will not help. Tell the operator, with the request id.";

    private static final Map<String, String> HINTS = Map.of(
            "FEATURE_NOT_AVAILABLE", "The plan or licence lacks this feature. Ask an administrator to add it.",
            "FEATURE_DISABLED", "An administrator has switched this feature off. Ask them to enable it.",
            "LIMIT_EXCEEDED", "The plan's quota is used up. Delete something unused, or ask for a larger plan.",
            "PUBLIC_COLLECTION_PLAN_REQUIRED", "This collection needs a higher plan. Use another, or ask to upgrade.",
            "LLM_NOT_CONFIGURED", "Ask the operator to configure a model, or use a tool that needs none.");

    private BackendErrors() {}

    public static ToolException badReply(String how) {
        return new ToolException(
                "BACKEND_BAD_REPLY",
                "The backend's reply " + how + ".",
                "If this call changes data, check whether it did before you repeat it. If the error persists, tell"
                        + " the operator, with the request id.");
    }

    /** Whether the backend said that there is no such thing. An outage never does, whatever its code. */
    public static boolean isAbsence(BackendException error) {
        return error.status() < 500
                && !error.code().equals(ROUTE_MISSING)
                && (error.status() == 404
                        || error.status() == 410
                        || error.code().endsWith("NOT_FOUND"));
    }

    /** {@code how} completes a sentence about the reply. */
    static ToolException tooLarge(String how) {
        return new ToolException(
                TOO_LARGE, "The backend's reply " + how + ".", "Ask for less, if the tool has a filter or a limit.");
    }

    static ToolException noRoom(NoRoomException cause) {
        return cause.permanent()
                ? tooLarge("is too large for this server's memory")
                : new ToolException(
                        "SERVER_BUSY",
                        "The backend answered, but other calls fill your share of the server's memory.",
                        "Try again shortly, with fewer calls at once.");
    }

    /** Whether a 2xx says that the request failed. A record that was read may have a {@code success} field of its own. */
    static boolean isReportedIn(BackendReply reply, boolean write) {
        JsonNode body = reply.parse();
        return !body.path("success").booleanValue(true)
                && (write
                        || body.size() == 1
                        || Stream.of("error", "errors", "message", "code").anyMatch(body::hasNonNull));
    }

    /** With a code of its own, such a status is the backend at work, saying that one feature is out. */
    static boolean isFromGateway(BackendReply reply) {
        return reply.status() >= 502
                && (reply.isLarge()
                        || codeOf(reply.jsonIfAny())
                                .map(code -> reply.status() != 503
                                        && GATEWAY_CODE.matcher(code).find())
                                .orElse(true));
    }

    /** {@code secrets} are blanked wherever the backend echoes them. */
    static BackendException of(BackendReply reply, boolean write, List<String> secrets) {
        int status = reply.status();
        if (write && isFromGateway(reply)) {
            return new BackendException(
                    status,
                    Outages.OUTCOME_UNKNOWN,
                    "The answer was HTTP %d, perhaps a gateway's, so the outcome of this call is unknown."
                            .formatted(status),
                    Outages.CHECK_FIRST,
                    null);
        }
        if (status == 401) {
            return new BackendException(
                    status,
                    "SERVICE_UNAVAILABLE",
                    "The backend refused this server's credential.",
                    TELL_THE_OPERATOR,
                    null);
        }
        JsonNode body = reply.jsonIfAny();
        if (status == 404 && !isContractError(body)) {
            return new BackendException(
                    status,
                    ROUTE_MISSING,
                    "The backend does not offer the route that this tool needs.",
                    "The ids may well be right. The operator can run check-backend to see which routes are missing.",
                    null);
        }
        String code = codeOf(body).orElse(defaultCode(status));
        if (reply.succeeded()) {
            String message = messageOf(body, secrets);
            return new BackendException(
                    status,
                    code,
                    message.isBlank() ? "The backend answered that the call failed." : message,
                    HINTS.getOrDefault(code, "Mend what the message names before you call again."),
                    body.isObject() ? detailsOf(body, secrets) : null);
        }
        // What an unexplained crash says is for the backend's own log.
        boolean explained =
                isContractError(body) && (status < 500 || codeOf(body).isPresent());
        return new BackendException(
                status,
                code,
                explained ? messageOf(body, secrets) : "The backend answered with HTTP " + status + ".",
                HINTS.getOrDefault(code, write && status >= 500 ? Outages.CHECK_FIRST : defaultHint(status)),
                explained && status < 500 ? detailsOf(body, secrets) : null);
    }

    public static Optional<String> codeOf(JsonNode body) {
        return Stream.of(body.path("code"), body.path("details").path("code"))
                .filter(JsonNode::isString)
                .map(JsonNode::stringValue)
                .filter(CODE.asMatchPredicate())
                .findFirst();
    }

    /** Web frameworks answer an unknown route with an {@code error} too, beside the path or their own status field. */
    private static boolean isContractError(JsonNode body) {
        return body.path("error").isString() && !body.has("path") && !body.has("statusCode");
    }

    private static String messageOf(JsonNode body, List<String> secrets) {
        String message = Stream.of(body.path("error"), body.path("message"))
                .filter(JsonNode::isString)
                .map(JsonNode::stringValue)
                .distinct()
                .collect(Collectors.joining(": "))
                .replaceAll(secrets.stream().map(Pattern::quote).collect(Collectors.joining("|")), "[secret]")
                .replaceFirst("(?s)\\R[ \\t]+at .*", "");
        return message.length() > MAX_MESSAGE_LENGTH ? message.substring(0, MAX_MESSAGE_LENGTH) + "…" : message;
    }

    private static @Nullable JsonNode detailsOf(JsonNode body, List<String> secrets) {
        ObjectNode details = ((ObjectNode) body).deepCopy().without(NOT_DETAILS);
        if (details.get("details") instanceof ObjectNode nested) {
            details.remove("details");
            details.setAll(nested);
        }
        String text = details.toString();
        return details.isEmpty()
                        || text.length() > MAX_DETAILS_LENGTH
                        || secrets.stream().anyMatch(text::contains)
                ? null
                : details;
    }

    private static String defaultCode(int status) {
        return switch (status) {
            case 400, 413, 422 -> "INVALID_REQUEST";
            case 403 -> "FORBIDDEN";
            case 404 -> "NOT_FOUND";
            case 409, 412 -> "CONFLICT";
            case 429 -> "RATE_LIMITED";
            case 502, 503, 504 -> "BACKEND_UNAVAILABLE";
            default -> "BACKEND_ERROR";
        };
    }

    private static String defaultHint(int status) {
        return switch (status) {
            case 400, 413, 422 -> "Correct what the message names and call again.";
            case 403 -> "This credential may not do that. Use a resource of your own, or ask an administrator.";
            case 404 -> "Check the id or name against the tool that lists such things.";
            case 409, 412 -> "Something else changed it or is still running. Read its current state, then try again.";
            case 429 -> "Wait a minute, then try again.";
            default -> "Try again shortly. If it persists, tell the operator, with the request id.";
        };
    }
}
