package dev.chartermcp.spi.contract;

import tools.jackson.databind.JsonNode;

/**
 * The argument and the result field that the generator gives every tool, so that a result which was cut to fit can be
 * continued. They have other names in a tool that uses the usual ones itself, so they are found by their mark.
 */
public final class Continuation {
    /** {@code true}: the generator added this property. Contracts cannot use it. */
    public static final String MARK = "x-continuation";

    /** The usual name of the argument, and the field of the notice that holds its value. */
    public static final String CURSOR = "cursor";

    private Continuation() {}

    /** The name of the marked property of a tool's input or output schema, or {@code usual} if it has none. */
    public static String nameIn(JsonNode schema, String usual) {
        return schema.path("properties")
                .propertyStream()
                .filter(property -> property.getValue().path(MARK).booleanValue(false))
                .map(property -> property.getKey())
                .findFirst()
                .orElse(usual);
    }
}
