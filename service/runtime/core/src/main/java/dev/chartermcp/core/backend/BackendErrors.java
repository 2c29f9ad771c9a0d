package dev.chartermcp.core.backend;

import dev.chartermcp.common.Json;
import dev.chartermcp.common.LikelySecrets;
import dev.chartermcp.common.budget.NoRoomException;
import dev.chartermcp.spi.BackendException;
import dev.chartermcp.spi.ToolException;
import dev.chartermcp.spi.contract.ErrorShape;
import dev.chartermcp.spi.contract.Pointer;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Turns what a backend answered into an error that a model can act on. */
public final class BackendErrors {
    /** The code of a 401 from a backend whose every route takes the same credential. */
    private static final String CREDENTIAL_REFUSED = "SERVICE_UNAVAILABLE";

    private static final Pattern GATEWAY_CODE = Pattern.compile("GATEWAY|UPSTREAM|TIME_?D?_?OUT|UNAVAILABLE");

    private static final String TELL_THE_OPERATOR = "Retrying will not help. Tell the operator, with the request id.";

    private static final List<Pointer> SIGNS_OF_AN_ERROR = List.of(Pointer.of("/error"), Pointer.of("/message"));

    private final ErrorShape shape;
    private final boolean unauthorizedIsOutage;

    /** Unless everyone {@code sharesCredential}, a 401 is one user's trouble, whatever the shape says. */
    BackendErrors(ErrorShape shape, boolean sharesCredential) {
        this.shape = shape;
        unauthorizedIsOutage = sharesCredential && shape.unauthorized() == ErrorShape.Unauthorized.OUTAGE;
    }

    /** Whether {@code error} is the server's own trouble, which no call to this backend can get past. */
    public static boolean isOutage(ToolException error) {
        return error instanceof BackendException refused
                && refused.status() == 401
                && refused.code().equals(CREDENTIAL_REFUSED);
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
        for (ErrorShape.Failure failure : shape.failures()) {
            JsonNode body = reply.parse();
            if (failure.pointer().in(body).equals(failure.value())) {
                return write
                        || body.size() == 1
                        || body.hasNonNull("errors")
                        || Stream.concat(
                                        (shape.message().isEmpty() ? SIGNS_OF_AN_ERROR : shape.message()).stream(),
                                        shape.code().stream())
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

    /**
     * The error for a reply that is no success.
     *
     * @param secrets blanked wherever the backend echoes them
     * @param credentialAdvice what the operator can do about a 401
     */
    BackendException of(BackendReply reply, boolean write, SecretMask secrets, Supplier<String> credentialAdvice) {
        int status = reply.status();
        if (status == 401 && unauthorizedIsOutage) {
            return new BackendException(
                    status,
                    CREDENTIAL_REFUSED,
                    "The backend refused this server's credential.",
                    TELL_THE_OPERATOR,
                    null);
        }
        JsonNode body = reply.jsonIfAny();
        Optional<String> ownCode = codeOf(body).filter(code -> !secrets.isIn(code));
        ErrorWords words = wordsOf(reply, ownCode.isPresent(), secrets);
        Optional<RetryAfter> wait = RetryAfter.of(reply);
        ObjectNode details = detailsOf(words.details(), wait);

        if (write && isFromGateway(reply)) {
            return new BackendException(
                    status,
                    Outages.OUTCOME_UNKNOWN,
                    quoting(
                            "The answer was HTTP %d, perhaps a gateway's, so the outcome of this call is unknown."
                                    .formatted(status),
                            words),
                    withWait(Outages.CHECK_FIRST, wait),
                    details);
        }
        if (status == 404 && shape.notFound() == ErrorShape.NotFound.OWN && !isOwnError(body)) {
            return new BackendException(
                    status,
                    BackendException.ROUTE_MISSING,
                    quoting("The backend does not offer the route that this tool needs.", words),
                    "The ids may well be right. The operator can run check-backend to see which routes are missing.",
                    details);
        }
        String code = ownCode.orElse(defaultCode(status));
        String hint = shape.hints().get(code);
        if (hint == null) {
            hint = status == 401 ? credentialAdvice.get() : defaultHint(status, write, wait.isPresent());
        }
        return new BackendException(status, code, messageOf(reply, words), withWait(hint, wait), details);
    }

    Optional<String> codeOf(JsonNode body) {
        return BackendException.codeAmong(shape.code().stream().map(place -> place.in(body)));
    }

    /** A 5xx with a code, or with the backend's mark of failure, was written for its reader. Any other may be a crash. */
    private ErrorWords wordsOf(BackendReply reply, boolean hasCode, SecretMask secrets) {
        if (secrets.hidesAll()) {
            return ErrorWords.NONE;
        }
        if (!shape.hideCrashes() || reply.status() < 500) {
            return ErrorWords.of(reply, shape, secrets);
        }
        JsonNode body = reply.jsonIfAny();
        boolean isMarked = shape.failures().stream()
                .anyMatch(mark -> mark.pointer().in(body).equals(mark.value()));
        return isOwnError(body) && (hasCode || isMarked)
                ? new ErrorWords(
                        LikelySecrets.blank(ErrorWords.of(reply, shape, secrets).message()), null)
                : ErrorWords.NONE;
    }

    /** Web frameworks answer an unknown route with a message too, beside the path or their own status field. */
    private boolean isOwnError(JsonNode body) {
        return (shape.message().isEmpty()
                        ? body.isObject() && !body.isEmpty()
                        : shape.message().get(0).in(body).isString())
                && shape.foreign().stream().allMatch(place -> place.in(body).isMissingNode());
    }

    /** A page or a bare text may be a gateway's, so it is quoted after the status. */
    private static String messageOf(BackendReply reply, ErrorWords words) {
        if (reply.jsonIfAny().isObject() && !words.message().isEmpty()) {
            return words.message();
        }
        return quoting(
                reply.succeeded()
                        ? "The backend answered that the call failed."
                        : "The backend answered with HTTP " + reply.status() + ".",
                words);
    }

    private static String quoting(String sentence, ErrorWords words) {
        return words.message().isEmpty() ? sentence : sentence + " It said: " + words.message();
    }

    private static @Nullable ObjectNode detailsOf(@Nullable ObjectNode said, Optional<RetryAfter> wait) {
        return wait.isEmpty()
                ? said
                : (said == null ? Json.object() : said)
                        .set("retryAfter", wait.get().value());
    }

    private static String withWait(String hint, Optional<RetryAfter> wait) {
        return wait.map(asked -> asked.advice() + " " + hint).orElse(hint);
    }

    private static String defaultCode(int status) {
        return switch (status) {
            case 400, 413, 422 -> "INVALID_REQUEST";
            case 401 -> "BACKEND_UNAUTHORIZED";
            case 403 -> "FORBIDDEN";
            case 404, 410 -> "NOT_FOUND";
            case 409, 412 -> "CONFLICT";
            case 429 -> "RATE_LIMITED";
            case 407, 502, 503, 504 -> "BACKEND_UNAVAILABLE";
            default -> "BACKEND_ERROR";
        };
    }

    private static String defaultHint(int status, boolean write, boolean waitIsGiven) {
        if (status / 100 == 2) {
            return "Mend what the message names before you call again.";
        }
        if (write && status >= 500) {
            return Outages.CHECK_FIRST;
        }
        return switch (status) {
            case 400, 413, 422 -> "Correct what the message names and call again.";
            case 403 -> "This credential may not do that. Use a resource of your own, or ask an administrator.";
            case 407 -> "A proxy refused this server. Tell the operator to check BACKEND_PROXY.";
            case 404, 410 -> "Check the id or name against the tool that lists such things.";
            case 409, 412 -> "Something else changed it or is still running. Read its current state, then try again.";
            case 429 -> waitIsGiven ? "Make fewer calls after that." : "Wait a minute, then try again.";
            case 402, 405, 406, 411, 414, 415, 428, 451 ->
                "That was HTTP %d, so the same call will fail again.".formatted(status);
            default -> "Try again shortly. If it persists, tell the operator, with the request id.";
        };
    }
}
