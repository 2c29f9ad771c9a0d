package dev.chartermcp.core.call;

import dev.chartermcp.common.Json;
import dev.chartermcp.common.schema.Schemas;
import dev.chartermcp.spi.contract.Marks;
import dev.chartermcp.spi.contract.Operation;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Removes from a reply what its operation calls secret, however little of that the tool's output schema describes. A
 * property is removed if any alternative or any successful status marks it: which one the reply fits is not asked.
 */
final class ReplySecrets {
    private final List<JsonNode> schemas;
    private final Set<String> names;

    /** A reply is followed only along the schemas that have a mark at or below them. */
    private final SecretNames marks;

    /** The properties that a mark is at or below. */
    private final Set<String> markedNames = new HashSet<>();

    /** Whether a property of any name may be secret, or hold one. */
    private boolean anyName;

    ReplySecrets(Operation operation) {
        schemas = withAlternatives(schemasOf(operation));
        names = Set.copyOf(operation.secretNames());
        marks = new SecretNames(schemas, operation.secretNames(), Marks::isSecret);
        anyName = !names.isEmpty();
        for (JsonNode schema : marks.markedParts()) {
            anyName |= marks.isMarked(schema.path("additionalProperties"));
            schema.path("properties").forEachEntry((name, property) -> {
                if (marks.isMarked(property)) {
                    markedNames.add(name);
                }
            });
        }
    }

    /** Those of its successful replies, in a new list. */
    static List<JsonNode> schemasOf(Operation operation) {
        return operation.replies().stream()
                .filter(reply -> reply.status() / 100 == 2)
                .flatMap(reply -> Stream.ofNullable(reply.schema()))
                .collect(Collectors.toCollection(ArrayList::new));
    }

    boolean isEmpty() {
        return marks.isEmpty();
    }

    SecretNames names() {
        return marks;
    }

    /** Changes {@code reply} in place. One that is secret as a whole gives an empty object. */
    JsonNode remove(JsonNode reply) {
        if (isEmpty()) {
            return reply;
        }
        if (isSecret(schemas)) {
            return Json.object();
        }
        return without(reply, schemas);
    }

    /** {@code value} itself, or what stands for it. */
    private JsonNode without(JsonNode value, List<JsonNode> described) {
        if (!described.isEmpty() && !isAmong(described, value)) {
            return marks.salvage(value, described);
        }
        if (value instanceof ObjectNode object) {
            object.properties().removeIf(property -> removes(property, described));
        } else if (value instanceof ArrayNode array) {
            List<JsonNode> items = below(described, schema -> schema.path("items"));
            if (isSecret(items)) {
                array.removeAll();
            }
            for (int i = 0; (!items.isEmpty() || !names.isEmpty()) && i < array.size(); i++) {
                array.set(i, without(array.get(i), items));
            }
        }
        return value;
    }

    /** Whether the property goes. If it stays, the secrets within it have gone. */
    private boolean removes(Map.Entry<String, JsonNode> property, List<JsonNode> owners) {
        String name = property.getKey();
        boolean mayBeMarked = anyName || markedNames.contains(name);
        if ((mayBeMarked || property.getValue().isContainer()) && isBeyond(owners, name)) {
            // The description has lost or gained a level, as when a reply comes in an envelope.
            marks.strip(property.getValue());
            return marks.includes(name);
        }
        if (!mayBeMarked) {
            return false;
        }
        List<JsonNode> described = below(owners, owner -> Schemas.property(owner, name));
        if (described.isEmpty() && names.isEmpty()) {
            return false;
        }
        if (isSecret(described) || (names.contains(name) && !isListed(name, owners))) {
            return true;
        }
        property.setValue(without(property.getValue(), described));
        return false;
    }

    /** Whether one of the schemas describes a value of this kind. One without a type goes by what it says of parts. */
    private static boolean isAmong(List<JsonNode> described, JsonNode value) {
        for (JsonNode schema : described) {
            boolean hasFields = schema.has("properties") || schema.has("additionalProperties");
            boolean fits = schema.has("type")
                    ? Misfits.hasTypeOf(schema, value)
                    : hasFields ? value.isObject() : schema.has("items") ? value.isArray() : !schema.has("anyOf");
            if (fits) {
                return true;
            }
        }
        return false;
    }

    /** Whether the owners hold a secret, and none of them knows a property of this name. */
    private boolean isBeyond(List<JsonNode> owners, String name) {
        boolean holdSecret = false;
        for (JsonNode owner : owners) {
            if (Schemas.property(owner, name).isObject()) {
                return false;
            }
            holdSecret |= marks.isMarked(owner);
        }
        return holdSecret;
    }

    /** Among alternatives, the one that lists the name may not be the one that the value fits. */
    private static boolean isListed(String name, List<JsonNode> owners) {
        return !owners.isEmpty()
                && owners.stream().allMatch(owner -> owner.path("properties").has(name));
    }

    private static boolean isSecret(List<JsonNode> described) {
        for (JsonNode schema : described) {
            if (Marks.isSecret(schema)) {
                return true;
            }
        }
        return false;
    }

    /** What describes a part of a value. Where secrets also go by name, unmarked schemas matter too. */
    private List<JsonNode> below(List<JsonNode> owners, UnaryOperator<JsonNode> part) {
        List<JsonNode> found = new ArrayList<>();
        boolean matters = !names.isEmpty();
        for (JsonNode owner : owners) {
            JsonNode schema = part.apply(owner);
            if (schema.isObject()) {
                found.add(schema);
                matters |= marks.isMarked(schema);
            }
        }
        return matters ? withAlternatives(found) : List.of();
    }

    private static List<JsonNode> withAlternatives(List<JsonNode> all) {
        for (int i = 0; i < all.size(); i++) {
            all.get(i).path("anyOf").forEach(all::add);
        }
        return all;
    }
}
