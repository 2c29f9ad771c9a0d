package dev.chartermcp.nodes.graph;

import dev.chartermcp.common.Json;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.IntNode;
import tools.jackson.databind.node.ObjectNode;

/** The top left corner of a node on an editor's canvas. */
public record Position(double x, double y) {
    static @Nullable Position read(JsonNode json) {
        JsonNode x = json.path("x");
        JsonNode y = json.path("y");
        return x.isNumber() && y.isNumber() ? new Position(x.asDouble(0), y.asDouble(0)) : null;
    }

    /** Whole numbers are written without a fraction, as editors write them. */
    void writeTo(ObjectNode json) {
        json.set("x", number(x));
        json.set("y", number(y));
    }

    private static JsonNode number(double value) {
        return value == (int) value
                ? IntNode.valueOf((int) value)
                : Json.object().numberNode(value);
    }
}
