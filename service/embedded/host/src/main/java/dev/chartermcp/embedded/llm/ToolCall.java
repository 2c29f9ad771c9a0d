package dev.chartermcp.embedded.llm;

/**
 * A model's request to run a tool.
 *
 * @param arguments as the model wrote them, which need not be valid JSON
 */
public record ToolCall(String id, String name, String arguments) {}
