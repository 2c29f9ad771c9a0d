package dev.chartermcp.spi.contract;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import tools.jackson.core.JsonPointer;
import tools.jackson.databind.JsonNode;

/** A place in a backend's reply, written as a JSON pointer. */
public record Pointer(JsonPointer path) {
    @JsonCreator
    public static Pointer of(String text) {
        return new Pointer(JsonPointer.compile(text));
    }

    /** What {@code body} has there, or a missing node. */
    public JsonNode in(JsonNode body) {
        return body.at(path);
    }

    /** The id that {@code body} has there, or the empty string. Many backends number their users. */
    public String idIn(JsonNode body) {
        JsonNode value = in(body);
        return value.isIntegralNumber() ? value.asString() : value.stringValue("");
    }

    /** Whether {@code body} has a value there, and not null. */
    public boolean isGivenIn(JsonNode body) {
        JsonNode value = in(body);
        return !value.isMissingNode() && !value.isNull();
    }

    @JsonValue
    @Override
    public String toString() {
        return path.toString();
    }
}
