package dev.chartermcp.server.tools;

import dev.chartermcp.common.Schemas;
import dev.chartermcp.spi.contract.Marks;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Walks a value beside its schema, to act on the contract's marks at any depth. */
final class SchemaWalk {
    interface PropertyTest {
        boolean test(String name, JsonNode schema, JsonNode value);
    }

    private SchemaWalk() {}

    /** Removes from {@code value} each property that the schema describes and {@code unwanted} picks. */
    static void removeIf(JsonNode schema, JsonNode value, PropertyTest unwanted) {
        if (value instanceof ObjectNode object) {
            object.properties().removeIf(property -> {
                JsonNode described = Schemas.property(schema, property.getKey());
                if (!described.isObject()) {
                    return false;
                }
                removeIf(described, property.getValue(), unwanted);
                return unwanted.test(property.getKey(), described, property.getValue());
            });
        } else if (value.isArray() && schema.has("items")) {
            value.forEach(item -> removeIf(schema.path("items"), item, unwanted));
        }
    }

    static boolean hiddenIn(String mode, JsonNode schema) {
        JsonNode modes = schema.get(Marks.MODES);
        return modes != null && !Schemas.holds(modes, mode);
    }
}
