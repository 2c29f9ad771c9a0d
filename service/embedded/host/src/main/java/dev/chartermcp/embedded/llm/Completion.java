package dev.chartermcp.embedded.llm;

import com.fasterxml.jackson.annotation.JsonIgnore;
import java.util.List;
import java.util.Optional;

/**
 * A model's answer. The token counts are the endpoint's own, and 0 where it reports none.
 *
 * @param finishReason {@code stop}, {@code length}, {@code tool_calls}, {@code content_filter} or {@code other}
 */
public record Completion(
        String text,
        List<ToolCall> toolCalls,
        String model,
        String finishReason,
        int inputTokens,
        int outputTokens,
        @JsonIgnore Reasoning reasoning) {

    public Message asMessage() {
        return new Message.Assistant(text, toolCalls, reasoning);
    }

    /** Why the model stopped before it had finished, if it did. */
    public Optional<String> cutOff() {
        return switch (finishReason) {
            case "length" ->
                Optional.of(
                        "The model's answer was cut off at its token limit. Raise maxTokens, which a reasoning model"
                                + " also spends on thinking.");
            case "content_filter" -> Optional.of("The model's answer was cut off by its provider's content filter.");
            default -> Optional.empty();
        };
    }

    /** The error for a completion that should have had text, and has none. */
    public LlmException emptiness() {
        return cutOff().map(LlmException::cutOff)
                .orElseGet(() ->
                        LlmException.badAnswer("The model ended (%s) without an answer.".formatted(finishReason)));
    }
}
