package dev.chartermcp.core.backend;

import dev.chartermcp.common.budget.NoRoomException;
import dev.chartermcp.spi.BackendException;
import dev.chartermcp.spi.ToolException;
import dev.chartermcp.spi.contract.ErrorShape;
import dev.chartermcp.spi.contract.Pointer;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonPointer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Turns what a backend answered into an error that a model can act on. */
final class BackendErrors {
    private static final Pattern GATEWAY_CODE = Pattern.compile("GATEWAY|UPSTREAM|TIME_?D?_?OUT|UNAVAILABLE");

    private static final int MAX_MESSAGE_LENGTH = 2_000;
    private static final int MAX_DETAILS_LENGTH = 8_000;

    private static final String TELL_THE_OPERATOR = "Retrying will not help. Tell the operator, with the request id.";

    private final ErrorShape shape;
    private final List<JsonPointer> notDetails;

    BackendErrors(ErrorShape shape) {
        this.shape = shape;
        // A code inside the details stays with them.
        Stream<JsonPointer> marks = Stream.of(
                        shape.code().stream(),
                        shape.failures().stream().map(ErrorShape.Failure::pointer),
                        Stream.of("/status", "/stack").map(Pointer::of))
                .flatMap(pointers -> pointers)
                .map(Pointer::path)
                .filter(place -> place.tail().matches());
        Stream<JsonPointer> messagesAndStacks = shape.message().stream()
                .map(Pointer::path)
                .flatMap(place -> Stream.of(place, place.head().appendProperty("stack")));
        notDetails = Stream.concat(marks, messagesAndStacks).toList();
    }

    /** {@code how} completes a sentence about the reply. */
    static ToolException tooLarge(String how) {
        return new ToolException(
                BackendException.REPLY_TOO_LARGE,
                "The backend's reply " + how + ".",
                "Ask for less, if the tool has a filter or a limit.");
    }

    static ToolException noRoom(NoRoomException cause) {
        return cause.permanent()
                ? tooLarge("is too large for this server's memory")
                : new ToolException(
                        "SERVER_BUSY",
                        "The backend answered, but other calls fill your share of the server's memory.",
                        "Try again shortly, with fewer calls at once.");
    }

    /** Whether a 2xx says that the request failed. A record that was read may have such a field of its own. */
    boolean isReportedIn(BackendReply reply, boolean write) {
        JsonNode body = reply.parse();
        for (ErrorShape.Failure failure : shape.failures()) {
            if (failure.pointer().in(body).equals(failure.value())) {
                return write
                        || body.size() == 1
                        || body.hasNonNull("errors")
                        || Stream.concat(shape.message().stream(), shape.code().stream())
                                .anyMatch(place -> place.isGivenIn(body));
            }
        }
        return false;
    }

    /** With a code of its own, such a status is the backend at work, saying that one feature is out. */
    boolean isFromGateway(BackendReply reply) {
        return reply.status() >= 502
                && (reply.isLarge()
                        || codeOf(reply.jsonIfAny())
                                .map(code -> reply.status() != 503
                                        && GATEWAY_CODE.matcher(code).find())
                                .orElse(true));
    }

    /** {@code secrets} are blanked wherever the backend echoes them. */
    BackendException of(BackendReply reply, boolean write, List<String> secrets) {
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
                    BackendException.ROUTE_MISSING,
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
                    shape.hints().getOrDefault(code, "Mend what the message names before you call again."),
                    detailsOf(body, secrets));
        }
        // What an unexplained crash says is for the backend's own log.
        boolean explained =
                isContractError(body) && (status < 500 || codeOf(body).isPresent());
        return new BackendException(
                status,
                code,
                explained ? messageOf(body, secrets) : "The backend answered with HTTP " + status + ".",
                shape.hints().getOrDefault(code, write && status >= 500 ? Outages.CHECK_FIRST : defaultHint(status)),
                explained && status < 500 ? detailsOf(body, secrets) : null);
    }

    Optional<String> codeOf(JsonNode body) {
        return BackendException.codeAmong(shape.code().stream().map(place -> place.in(body)));
    }

    /** Web frameworks answer an unknown route with a message too, beside the path or their own status field. */
    private boolean isContractError(JsonNode body) {
        return shape.message().get(0).in(body).isString()
                && shape.foreign().stream().allMatch(place -> place.in(body).isMissingNode());
    }

    private String messageOf(JsonNode body, List<String> secrets) {
        String message = shape.message().stream()
                .map(place -> place.in(body))
                .filter(JsonNode::isString)
                .map(JsonNode::stringValue)
                .distinct()
                .collect(Collectors.joining(": "))
                .replaceAll(secrets.stream().map(Pattern::quote).collect(Collectors.joining("|")), "[secret]")
                .replaceFirst("(?s)\\R[ \\t]+at .*", "");
        return message.length() > MAX_MESSAGE_LENGTH ? message.substring(0, MAX_MESSAGE_LENGTH) + "…" : message;
    }

    private @Nullable JsonNode detailsOf(JsonNode body, List<String> secrets) {
        if (!(body.deepCopy() instanceof ObjectNode details)) {
            return null;
        }
        notDetails.forEach(place -> remove(details, place));
        if (shape.details().in(details) instanceof ObjectNode nested) {
            remove(details, shape.details().path());
            details.setAll(nested);
        }
        String text = details.toString();
        return details.isEmpty()
                        || text.length() > MAX_DETAILS_LENGTH
                        || secrets.stream().anyMatch(text::contains)
                ? null
                : details;
    }

    private static void remove(ObjectNode body, JsonPointer place) {
        if (body.at(place.head()) instanceof ObjectNode parent) {
            parent.remove(place.last().getMatchingProperty());
        }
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
