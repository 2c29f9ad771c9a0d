package dev.chartermcp.embedded.llm;

import java.util.Map;
import tools.jackson.databind.JsonNode;

/**
 * What a model must be shown again with the tool calls that it made, or it refuses their results.
 *
 * @param author the endpoint that wrote it. Another, such as a fallback, may refuse these fields
 * @param text DeepSeek's {@code reasoning_content}
 * @param extraContent by call id, each call's {@code extra_content}, which holds Gemini's {@code thought_signature}
 */
public record Reasoning(String author, String text, Map<String, JsonNode> extraContent) {
    public static final Reasoning NONE = new Reasoning("", "", Map.of());
}
