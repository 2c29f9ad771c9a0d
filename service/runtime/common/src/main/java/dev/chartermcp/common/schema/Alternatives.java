package dev.chartermcp.common.schema;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** Guesses which alternative of a union a value was meant for, from its type, its discriminator and its fields. */
final class Alternatives {
    private static final int OTHER_DISCRIMINATOR = 1_000_000;

    private Alternatives() {}

    /** The members of {@code anyOf} or {@code oneOf}, also where these follow a condition. Missing if there are none. */
    static JsonNode of(JsonNode schema) {
        JsonNode anyOf = schema.get("anyOf");
        if (anyOf != null) {
            return anyOf;
        }
        JsonNode then = schema.get("then");
        return then != null && !schema.has("oneOf") ? of(then) : schema.path("oneOf");
    }

    /** Those that come closest to {@code value}, with any that tie. Empty if none is of its type. */
    static List<JsonNode> closest(JsonNode alternatives, JsonNode value) {
        List<JsonNode> closest = new ArrayList<>();
        int least = Integer.MAX_VALUE;
        String discriminator = value.isObject() ? discriminatorOf(alternatives).orElse("") : "";
        for (JsonNode alternative : alternatives) {
            int distance = distance(alternative, value, discriminator);
            if (distance < least) {
                least = distance;
                closest.clear();
            }
            if (distance == least && distance != Integer.MAX_VALUE) {
                closest.add(alternative);
            }
        }
        return closest;
    }

    /** The property whose values tell the objects among {@code alternatives} apart, if there is one. */
    static Optional<String> discriminatorOf(JsonNode alternatives) {
        List<JsonNode> objects = alternatives
                .valueStream()
                .filter(each -> each.has("properties"))
                .toList();
        return objects.stream()
                .limit(1)
                .flatMap(first -> first.path("properties").propertyNames().stream())
                .filter(name -> {
                    Set<List<JsonNode>> values = objects.stream()
                            .map(object ->
                                    Schemas.values(object.path("properties").path(name)))
                            .collect(Collectors.toSet());
                    return values.size() > 1 && !values.contains(List.of());
                })
                .findFirst();
    }

    private static int distance(JsonNode alternative, JsonNode value, String discriminator) {
        if (!hasTypeOf(alternative, value)) {
            return Integer.MAX_VALUE;
        }
        int distance = 0;
        if (value.isObject()) {
            JsonNode properties = alternative.path("properties");

            for (Map.Entry<String, JsonNode> field : value.properties()) {
                JsonNode property = properties.path(field.getKey());
                boolean isKnown = !property.isMissingNode() || Schemas.requires(alternative, field.getKey());
                distance += isKnown ? 0 : 1;
                if (isOtherValue(property, field.getValue())) {
                    distance += field.getKey().equals(discriminator) ? OTHER_DISCRIMINATOR : 1;
                }
            }

            distance += (int) alternative
                    .path("required")
                    .valueStream()
                    .filter(name -> !value.has(name.asString()))
                    .count();
        } else if (value.isArray() && !value.isEmpty()) {
            distance = Math.min(2 * OTHER_DISCRIMINATOR, distance(alternative.path("items"), value.get(0), ""));
        }
        JsonNode inner = of(alternative);
        if (inner.isEmpty() || alternative.has("properties")) {
            return distance;
        }
        return inner.valueStream()
                .mapToInt(each -> distance(each, value, discriminator))
                .min()
                .orElseThrow();
    }

    /** By its text, since the value may still be quoted. */
    private static boolean isOtherValue(JsonNode property, JsonNode value) {
        List<JsonNode> values = Schemas.values(property);
        return value.isValueNode()
                && !value.isNull()
                && !values.isEmpty()
                && values.stream()
                        .noneMatch(each -> each.isValueNode() && each.asString().equals(value.asString()));
    }

    private static boolean hasTypeOf(JsonNode schema, JsonNode value) {
        return !schema.has("type")
                || Schemas.allows(schema, value.getNodeType().name().toLowerCase(Locale.ROOT))
                || (value.isNumber() && Schemas.allows(schema, "integer"));
    }
}
