package dev.chartermcp.codegen.model;

import dev.chartermcp.codegen.schema.Applicator;
import dev.chartermcp.codegen.schema.Schema;
import dev.chartermcp.codegen.schema.Unions;

/** In a JSON merge patch (RFC 7396) null removes a field, though descriptions seldom say that a field may be null. */
public final class MergePatch {
    private MergePatch() {}

    /** With every optional property nullable. A list is replaced whole, so its items stay as they are. */
    public static Schema withNulls(Schema patch) {
        Schema changed = patch.mapParts((applicator, part) -> switch (applicator) {
                    case ADDITIONAL_PROPERTIES -> nullable(withNulls(part));
                    case PROPERTIES, ANY_OF, ONE_OF, ALL_OF, THEN, ELSE -> withNulls(part);
                    default -> part;
                })
                .mapProperties((name, property) -> patch.requires(name) ? property : nullable(property));
        return changed.equals(patch) ? patch : changed.named(patch.name() + "Patch");
    }

    private static Schema nullable(Schema schema) {
        // Null now fits every alternative, which oneOf would refuse.
        return schema.edit(Unions::allowNull)
                .withOverlappingAlternatives()
                .mapParts((applicator, part) -> Applicator.COMBINATORS.contains(applicator) ? nullable(part) : part);
    }
}
