package dev.chartermcp.embedded.llm;

import static java.util.Objects.requireNonNullElse;

import dev.chartermcp.common.Json;
import dev.langchain4j.exception.HttpException;
import java.net.ConnectException;
import java.net.http.HttpTimeoutException;
import java.nio.channels.UnresolvedAddressException;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** Turns what went wrong with an endpoint into words for its operator. The cause is dropped: it may quote the key. */
final class EndpointFailure {
    private static final int QUOTED_LENGTH = 300;

    private EndpointFailure() {}

    static LlmException explain(LlmEndpoint endpoint, Throwable failure) {
        String subject = "The model " + endpoint;
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof HttpException refusal) {
                return refused(subject, refusal.statusCode(), reason(refusal.getMessage(), endpoint.apiKey()));
            }
            if (cause instanceof TimeoutException || cause instanceof HttpTimeoutException) {
                return new LlmException(
                        424,
                        "LLM_TIMEOUT",
                        "%s did not finish in %d s. Ask for less, or raise LLM_TIMEOUT_SECONDS."
                                .formatted(subject, endpoint.timeout().toSeconds()));
            }
            if (cause instanceof ConnectException || cause instanceof UnresolvedAddressException) {
                return new LlmException(
                        424, "LLM_UNAVAILABLE", subject + " cannot be reached. Check that it is running at that URL.");
            }
        }
        return new LlmException(
                424,
                "LLM_FAILED",
                subject + " gave a reply that was cut off or is not a chat completion. Check that the URL is that of an"
                        + " OpenAI-compatible API; most end in /v1.");
    }

    private static LlmException refused(String subject, int status, String reason) {
        String message = "%s answered HTTP %d".formatted(subject, status);
        return switch (status) {
            // Providers quote part of a refused key, which no replacement would find.
            case 401, 403 -> new LlmException(424, "LLM_KEY_REFUSED", message + ". Check its API key (LLM_API_KEY).");
            case 404 ->
                new LlmException(
                        404,
                        "LLM_MODEL_NOT_FOUND",
                        message + reason + " Check the model's name and the URL; most end in /v1.");
            case 429 -> new LlmException(424, "LLM_RATE_LIMITED", message + reason + " Try again later.");
            default -> new LlmException(424, "LLM_FAILED", message + reason);
        };
    }

    private static String reason(@Nullable String body, @Nullable String key) {
        String said;
        try {
            JsonNode error = Json.MAPPER.readTree(requireNonNullElse(body, "")).findPath("error");
            said = error.stringValue(error.path("message").stringValue(""));
        } catch (JacksonException notJson) {
            said = "";
        }
        String safe = key == null ? said : said.replace(key, "[key]");
        return safe.isBlank() ? "." : ": \"" + safe.substring(0, Math.min(safe.length(), QUOTED_LENGTH)) + "\".";
    }
}
