package dev.chartermcp.codegen.model;

import dev.chartermcp.codegen.schema.Applicator;
import dev.chartermcp.codegen.schema.Schema;
import java.util.LinkedHashMap;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;

/** In a JSON merge patch (RFC 7396) null removes a field, though descriptions seldom say that a field may be null. */
public final class MergePatch {
    private MergePatch() {}

    /** With every optional property nullable. A list is replaced whole, so its items stay as they are. */
    public static Schema withNulls(Schema patch) {
        Schema changed = patch.mapParts((applicator, part) -> switch (applicator) {
            case ADDITIONAL_PROPERTIES -> nullable(withNulls(part));
            case PROPERTIES, ANY_OF, ONE_OF, ALL_OF, THEN, ELSE -> withNulls(part);
            default -> part;
        });
        if (changed.has(Applicator.PROPERTIES)) {
            Map<String, Schema> properties = new LinkedHashMap<>(changed.properties());
            properties.replaceAll((name, property) -> patch.requires(name) ? property : nullable(property));
            changed = changed.with(Applicator.PROPERTIES, properties);
        }
        return changed.equals(patch) ? patch : changed.named(patch.name() + "Patch");
    }

    private static Schema nullable(Schema schema) {
        Schema own = schema.edit(keywords -> {
            if (keywords.has("type") && !schema.nullable()) {
                ArrayNode types = keywords.putArray("type");
                schema.types().forEach(types::add);
                types.add("null");
            }
            if (keywords.has("const")) {
                JsonNode only = keywords.remove("const");
                keywords.putArray("enum").add(only);
            }
            if (keywords.get("enum") instanceof ArrayNode choices
                    && choices.valueStream().noneMatch(JsonNode::isNull)) {
                choices.addNull();
            }
        });
        // Null now fits every alternative, which oneOf would refuse.
        return own.withOverlappingAlternatives()
                .mapParts((applicator, part) -> Applicator.COMBINATORS.contains(applicator) ? nullable(part) : part);
    }
}
