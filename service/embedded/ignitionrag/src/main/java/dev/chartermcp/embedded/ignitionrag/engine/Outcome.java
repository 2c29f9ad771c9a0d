package dev.chartermcp.embedded.ignitionrag.engine;

import dev.chartermcp.common.Json;
import tools.jackson.databind.JsonNode;

/**
 * What a node gave.
 *
 * @param name the output port that the value leaves by or, for an output node, the field of the run's output
 */
public record Outcome(String name, JsonNode value) {
    public static Outcome of(String name, Object value) {
        return new Outcome(name, value instanceof JsonNode json ? json : Json.MAPPER.valueToTree(value));
    }
}
