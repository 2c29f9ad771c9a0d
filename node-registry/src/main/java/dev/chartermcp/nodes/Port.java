package dev.chartermcp.nodes;

/**
 * Where a value enters or leaves a node.
 *
 * @param required for an input: whether the node cannot run without an edge to it
 * @param multiple for an input: whether it takes more than one edge
 */
public record Port(String name, String type, String description, boolean required, boolean multiple) {
    public static final String ANY = "any";
    public static final String OBJECT = "object";
    public static final String STRING = "string";
    public static final String ARRAY = "array";
    public static final String DOCUMENTS = "documents";

    /** Whether an edge may lead from this output to {@code input}. An object gives the field named like the input. */
    public boolean feeds(Port input) {
        if (type.equals(input.type) || type.equals(ANY) || input.type.equals(ANY)) {
            return true;
        }
        return switch (input.type) {
            case STRING -> type.equals(OBJECT);
            case ARRAY -> type.equals(OBJECT) || type.equals(DOCUMENTS);
            case DOCUMENTS -> type.equals(ARRAY);
            default -> false;
        };
    }

    @Override
    public String toString() {
        return name + " (" + type + ")";
    }
}
