package dev.chartermcp.core.call;

import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/**
 * Where some schemas have secrets, and what those are called. A schema finds a secret only in data of the shape that it
 * describes, so in any other data secrets go by their names, and what could hide one without a name is withheld.
 */
final class SecretNames {
    static final JsonNode WITHHELD =
            StringNode.valueOf("[withheld: it is not as described, so a secret in it could not be found]");

    private final Predicate<JsonNode> isSecret;

    /** For each part of a schema, whether it has a mark at or below it. Schemas share their parts. */
    private final IdentityHashMap<JsonNode, Boolean> marked = new IdentityHashMap<>();

    /** In lower case. */
    private final Set<String> names = new HashSet<>();

    private final boolean anyMark;

    SecretNames(List<JsonNode> schemas, List<String> moreNames, Predicate<JsonNode> isSecret) {
        this.isSecret = isSecret;
        moreNames.forEach(this::add);
        schemas.forEach(this::findMarks);
        anyMark = schemas.stream().anyMatch(this::isMarked);
        marked.values().removeIf(found -> !found);
    }

    boolean isEmpty() {
        return !anyMark && names.isEmpty();
    }

    /** Whether a part of the schemas is secret or holds a secret. */
    boolean isMarked(JsonNode schema) {
        return marked.getOrDefault(schema, false);
    }

    Set<JsonNode> markedParts() {
        return marked.keySet();
    }

    boolean includes(String name) {
        return names.contains(name.toLowerCase(Locale.ROOT));
    }

    /** Removes every property that has a secret's name, at any depth. */
    void strip(JsonNode value) {
        if (value instanceof ObjectNode object) {
            object.properties().removeIf(property -> includes(property.getKey()));
        }
        value.forEach(this::strip);
    }

    /** What may be shown of a value that is unlike the schemas that {@code described} its place. It is changed in place. */
    JsonNode salvage(JsonNode value, List<JsonNode> described) {
        if (isEmpty()) {
            return value;
        }
        strip(value);
        if (described.stream().noneMatch(this::isMarked) || value.isNull() || value.isBoolean()) {
            return value;
        }
        if (described.stream().anyMatch(this::isSecretThroughout) || !hasOnlyNamedValues(value)) {
            return WITHHELD;
        }
        // Such as a list of pairs, or JSON within a text.
        String rest = value.toString().toLowerCase(Locale.ROOT);
        return names.stream().anyMatch(rest::contains) ? WITHHELD : value;
    }

    private boolean findMarks(JsonNode schema) {
        Boolean known = schema.isContainer() ? marked.get(schema) : Boolean.FALSE;
        if (known != null) {
            return known;
        }
        boolean found = isSecret.test(schema);
        for (JsonNode part : schema) {
            found |= findMarks(part);
        }
        marked.put(schema, found);
        if (found) {
            schema.path("properties").forEachEntry((name, property) -> {
                if (isSecretThroughout(property)) {
                    add(name);
                }
            });
        }
        return found;
    }

    /** A secret itself, or a list or a map of them. */
    private boolean isSecretThroughout(JsonNode schema) {
        return isMarked(schema)
                && (isSecret.test(schema)
                        || isSecretThroughout(schema.path("items"))
                        || isSecretThroughout(schema.path("additionalProperties"))
                        || schema.path("anyOf").valueStream().anyMatch(this::isSecretThroughout));
    }

    private static boolean hasOnlyNamedValues(JsonNode value) {
        return value.isObject() || (value.isArray() && value.valueStream().allMatch(SecretNames::hasOnlyNamedValues));
    }

    private void add(String name) {
        names.add(name.toLowerCase(Locale.ROOT));
    }
}
