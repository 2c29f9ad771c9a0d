package dev.chartermcp.core.call;

import dev.chartermcp.common.Json;
import dev.chartermcp.common.schema.Schemas;
import dev.chartermcp.spi.contract.Continuation;
import org.apache.commons.lang3.StringUtils;
import tools.jackson.databind.JsonNode;

/** The fields that the server adds to some results. A schema lists them only where it would otherwise refuse them. */
final class AddedFields {
    private AddedFields() {}

    /** {@code unexpected}, or if the schema or the data has one of its own {@code resultUnexpected}, then {@code resultUnexpected2}. */
    static String nameFor(String usual, JsonNode schema, JsonNode result) {
        String name = usual;
        for (int tries = 1; result.has(name) || isOwn(schema, name); tries++) {
            name = "result" + StringUtils.capitalize(usual) + (tries == 1 ? "" : tries);
        }
        return name;
    }

    /** Whether a result of {@code schema} may have an object under {@code name}. */
    static boolean admits(JsonNode schema, String name) {
        return Misfits.hasTypeOf(Schemas.property(schema, name), Json.object())
                && schema.path("anyOf").valueStream().allMatch(alternative -> admits(alternative, name));
    }

    private static boolean isOwn(JsonNode schema, String name) {
        JsonNode listed = schema.path("properties").path(name);
        return (!listed.isMissingNode() && !listed.has(Continuation.MARK))
                || schema.path("anyOf").valueStream().anyMatch(alternative -> isOwn(alternative, name));
    }
}
