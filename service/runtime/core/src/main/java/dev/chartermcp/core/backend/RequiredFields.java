package dev.chartermcp.core.backend;

import dev.chartermcp.common.schema.Schemas;
import dev.chartermcp.spi.BackendException;
import dev.chartermcp.spi.contract.Operation;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** Generated models say that a required field is never null. This makes it true of what a backend sends. */
final class RequiredFields {
    private final Map<String, JsonNode> replySchemas = new HashMap<>();

    RequiredFields(List<Operation> operations) {
        for (Operation operation : operations) {
            List<Operation.Reply> successes = operation.replies().stream()
                    .filter(reply -> reply.status() / 100 == 2)
                    .toList();
            JsonNode schema = successes.size() == 1 ? successes.get(0).schema() : null;
            if (schema != null) {
                replySchemas.put(operation.method() + " " + operation.path(), schema);
            }
        }
    }

    /** Fails with a tool error that names the first field missing from the reply to this path template. */
    void check(String method, String path, JsonNode reply) {
        JsonNode schema = replySchemas.get(method + " " + path);
        if (schema != null) {
            check(schema, reply, "");
        }
    }

    private static void check(JsonNode schema, JsonNode value, String place) {
        if (value.isArray() && schema.has("items")) {
            for (int i = 0; i < value.size(); i++) {
                check(schema.get("items"), value.get(i), place + i + ".");
            }
        }
        if (!value.isObject()) {
            return;
        }
        JsonNode properties = schema.path("properties");
        for (JsonNode required : schema.path("required")) {
            String name = required.asString();
            boolean mayBeNull = !properties.path(name).has("type") || Schemas.allows(properties.path(name), "null");
            if (!value.has(name) || (value.get(name).isNull() && !mayBeNull)) {
                throw BackendException.badReply("does not match the contract: " + place + name + " is missing");
            }
        }
        properties.forEachEntry((name, property) -> check(property, value.path(name), place + name + "."));
    }
}
