package dev.chartermcp.core.backend;

import dev.chartermcp.common.schema.Schemas;
import dev.chartermcp.spi.BackendException;
import dev.chartermcp.spi.contract.Operation;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Generated models say that a required field is never null. This makes it true of what a backend sends. */
final class RequiredFields {
    private final @Nullable JsonNode replySchema;

    RequiredFields(Operation operation) {
        List<Operation.Reply> successes = operation.replies().stream()
                .filter(reply -> reply.status() / 100 == 2)
                .toList();
        replySchema = successes.size() == 1 ? successes.get(0).schema() : null;
    }

    /** A list that came as null is made empty. Any other missing field is a tool error that names the first. */
    void ensureIn(JsonNode reply) {
        if (replySchema != null) {
            ensure(replySchema, reply, "");
        }
    }

    private static void ensure(JsonNode schema, JsonNode value, String place) {
        if (value.isArray() && schema.has("items")) {
            for (int i = 0; i < value.size(); i++) {
                ensure(schema.get("items"), value.get(i), place + i + ".");
            }
        }
        if (!(value instanceof ObjectNode object)) {
            return;
        }
        JsonNode properties = schema.path("properties");
        for (JsonNode required : schema.path("required")) {
            String name = required.asString();
            JsonNode property = properties.path(name);
            boolean wronglyNull =
                    value.path(name).isNull() && property.has("type") && !Schemas.allows(property, "null");
            if (wronglyNull && Schemas.allows(property, "array")) {
                object.putArray(name);
            } else if (wronglyNull || !value.has(name)) {
                throw BackendException.badReply("does not match the contract: " + place + name + " is missing");
            }
        }
        properties.forEachEntry((name, property) -> ensure(property, value.path(name), place + name + "."));
    }
}
