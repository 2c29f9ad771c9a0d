package dev.chartermcp.core.results;

import dev.chartermcp.common.Json;
import dev.chartermcp.common.schema.Schemas;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The fingerprints of the arguments that a result came from: of all, and of the required ones alone. */
record Origin(int all, int required) {
    /** For a task's result, as the call that started the task is not remembered. */
    static final Origin UNKNOWN = new Origin(0, 0);

    static Origin of(ObjectNode arguments, JsonNode inputSchema) {
        ObjectNode required = Json.object().setAll(arguments);
        required.properties().removeIf(argument -> !Schemas.requires(inputSchema, argument.getKey()));
        return new Origin(Fingerprints.ofValue(arguments), Fingerprints.ofValue(required));
    }

    boolean isRepeatedBy(ObjectNode arguments) {
        return Fingerprints.ofValue(arguments) == all;
    }

    /** A call with any other arguments means something new, and must not seem to have done it. */
    boolean isContinuedBy(ObjectNode arguments) {
        return arguments.isEmpty()
                || equals(UNKNOWN)
                || isRepeatedBy(arguments)
                || Fingerprints.ofValue(arguments) == required;
    }
}
