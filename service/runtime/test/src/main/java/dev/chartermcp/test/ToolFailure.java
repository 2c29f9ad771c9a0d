package dev.chartermcp.test;

import tools.jackson.databind.JsonNode;

/**
 * Why a call failed, as its client was told: a tool's error, or the server's refusal to run the tool.
 *
 * @param code such as {@code NOT_FOUND} or {@code INSUFFICIENT_SCOPE}; for a refusal without one, its JSON-RPC number
 * @param hint empty for a refusal
 * @param details a missing node if there are none
 */
public record ToolFailure(String code, String message, String hint, JsonNode details) {
    @Override
    public String toString() {
        return "%s: %s %s %s".formatted(code, message, hint, details).strip();
    }
}
