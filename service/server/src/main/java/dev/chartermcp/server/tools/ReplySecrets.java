package dev.chartermcp.server.tools;

import dev.chartermcp.common.Json;
import dev.chartermcp.common.Schemas;
import dev.chartermcp.spi.contract.Marks;
import dev.chartermcp.spi.contract.Operation;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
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
    private final boolean any;

    ReplySecrets(Operation operation) {
        schemas = withAlternatives(operation.replies().stream()
                .filter(reply -> reply.status() / 100 == 2)
                .flatMap(reply -> Stream.ofNullable(reply.schema())));
        names = Set.copyOf(operation.secretNames());
        any = !names.isEmpty() || schemas.stream().anyMatch(schema -> schema.findValue(Marks.SECRET) != null);
    }

    /** Changes {@code reply} in place. One that is secret as a whole gives an empty object. */
    JsonNode remove(JsonNode reply) {
        if (!any) {
            return reply;
        }
        if (isSecret(schemas)) {
            return Json.object();
        }
        remove(reply, schemas);
        return reply;
    }

    private void remove(JsonNode value, List<JsonNode> described) {
        if (described.isEmpty() && names.isEmpty()) {
            return;
        }
        if (value instanceof ObjectNode object) {
            object.properties().removeIf(property -> removes(property.getKey(), property.getValue(), described));
        } else if (value instanceof ArrayNode array) {
            List<JsonNode> items = withAlternatives(described.stream().map(schema -> schema.path("items")));
            if (isSecret(items)) {
                array.removeAll();
            }
            array.forEach(item -> remove(item, items));
        }
    }

    /** Whether the property goes. If it stays, the secrets within it have gone. */
    private boolean removes(String name, JsonNode value, List<JsonNode> owners) {
        List<JsonNode> described = withAlternatives(owners.stream().map(owner -> Schemas.property(owner, name)));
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

    private static List<JsonNode> withAlternatives(Stream<JsonNode> schemas) {
        List<JsonNode> all = new ArrayList<>();
        schemas.filter(JsonNode::isObject).forEach(all::add);
        for (int i = 0; i < all.size(); i++) {
            all.get(i).path("anyOf").forEach(all::add);
        }
        return all;
    }
}
