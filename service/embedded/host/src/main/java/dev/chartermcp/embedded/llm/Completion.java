package dev.chartermcp.embedded.llm;

import java.util.List;

/**
 * A model's answer. The token counts are the endpoint's own, and 0 where it reports none.
 *
 * @param finishReason {@code stop}, {@code length}, {@code tool_calls}, {@code content_filter} or {@code other}
 */
public record Completion(
        String text, List<ToolCall> toolCalls, String model, String finishReason, int inputTokens, int outputTokens) {

    public Message asMessage() {
        return new Message.Assistant(text, toolCalls);
    }
}
