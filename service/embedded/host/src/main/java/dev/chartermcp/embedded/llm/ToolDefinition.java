package dev.chartermcp.embedded.llm;

import tools.jackson.databind.JsonNode;

/**
 * A tool as a model sees it.
 *
 * @param parameters the JSON Schema of its arguments, an object
 */
public record ToolDefinition(String name, String description, JsonNode parameters) {}
