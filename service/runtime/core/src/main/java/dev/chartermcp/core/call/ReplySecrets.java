package dev.chartermcp.core.call;

import dev.chartermcp.common.Json;
import dev.chartermcp.common.schema.Schemas;
import dev.chartermcp.spi.contract.Operation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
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

    /** The schemas that have a mark at or below them. A reply is followed only along these. */
    private final Set<JsonNode> marked = Collections.newSetFromMap(new IdentityHashMap<>());

    /** The properties that a mark is at or below. */
    private final Set<String> markedNames = new HashSet<>();

    /** Whether a property of any name may be secret, or hold one. */
    private boolean anyName;

    ReplySecrets(Operation operation) {
        schemas = withAlternatives(operation.replies().stream()
                .filter(reply -> reply.status() / 100 == 2)
                .flatMap(reply -> Stream.ofNullable(reply.schema()))
                .collect(Collectors.toCollection(ArrayList::new)));
        names = Set.copyOf(operation.secretNames());
        anyName = !names.isEmpty();
        schemas.forEach(this::findMarks);
    }

    /** Changes {@code reply} in place. One that is secret as a whole gives an empty object. */
    JsonNode remove(JsonNode reply) {
        if (names.isEmpty() && marked.isEmpty()) {
            return reply;
        }
        if (isSecret(schemas)) {
            return Json.object();
        }
        remove(reply, schemas);
        return reply;
    }

    private boolean findMarks(JsonNode schema) {
        boolean found = Pruner.isSecret(schema);
        for (JsonNode part : schema) {
            found |= findMarks(part);
        }
        if (found) {
            marked.add(schema);
            anyName |= marked.contains(schema.path("additionalProperties"));
            schema.path("properties").forEachEntry((name, property) -> {
                if (marked.contains(property)) {
                    markedNames.add(name);
                }
            });
        }
        return found;
    }

    private void remove(JsonNode value, List<JsonNode> described) {
        if (value instanceof ObjectNode object) {
            object.properties().removeIf(property -> removes(property.getKey(), property.getValue(), described));
        } else if (value instanceof ArrayNode array) {
            List<JsonNode> items = below(described, schema -> schema.path("items"));
            if (isSecret(items)) {
                array.removeAll();
            }
            if (!items.isEmpty() || !names.isEmpty()) {
                array.forEach(item -> remove(item, items));
            }
        }
    }

    /** Whether the property goes. If it stays, the secrets within it have gone. */
    private boolean removes(String name, JsonNode value, List<JsonNode> owners) {
        if (!anyName && !markedNames.contains(name)) {
            return false;
        }
        List<JsonNode> described = below(owners, owner -> Schemas.property(owner, name));
        if (described.isEmpty() && names.isEmpty()) {
            return false;
        }
        if (isSecret(described) || (names.contains(name) && !isListed(name, owners))) {
            return true;
        }
        remove(value, described);
        return false;
    }

    /** Among alternatives, the one that lists the name may not be the one that the value fits. */
    private static boolean isListed(String name, List<JsonNode> owners) {
        return !owners.isEmpty()
                && owners.stream().allMatch(owner -> owner.path("properties").has(name));
    }

    private static boolean isSecret(List<JsonNode> described) {
        return described.stream().anyMatch(Pruner::isSecret);
    }

    /** What describes a part of a value. Where secrets also go by name, unmarked schemas matter too. */
    private List<JsonNode> below(List<JsonNode> owners, UnaryOperator<JsonNode> part) {
        List<JsonNode> found = new ArrayList<>();
        for (JsonNode owner : owners) {
            JsonNode schema = part.apply(owner);
            if (names.isEmpty() ? marked.contains(schema) : schema.isObject()) {
                found.add(schema);
            }
        }
        return withAlternatives(found);
    }

    private static List<JsonNode> withAlternatives(List<JsonNode> all) {
        for (int i = 0; i < all.size(); i++) {
            all.get(i).path("anyOf").forEach(all::add);
        }
        return all;
    }
}
