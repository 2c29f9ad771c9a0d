package dev.chartermcp.pact.verify;

import dev.chartermcp.common.Json;
import dev.chartermcp.pact.model.Pin;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The gaps in a reply that a tool copes with and Pact has no rule for: a null in place of an object or a list, and a
 * selected field that only some items have. A field that no item has is no such gap, since it may have been renamed.
 */
final class Gaps {
    private final Pin root;
    private final JsonNode reply;

    /** The paths of the fields that the reply has somewhere. */
    private final Set<String> seen = new HashSet<>();

    /** The paths of fields that had no place to be in, each with why. */
    private final Map<String, String> unreached = new LinkedHashMap<>();

    Gaps(Pin root, JsonNode reply) {
        this.root = root;
        this.reply = reply;
        survey(root, reply, "");
    }

    /** What is pinned of the reply, with examples in its gaps. The fields that went unchecked are added to {@code notes}. */
    JsonNode filled(List<String> notes) {
        Map<String, String> byReason = new LinkedHashMap<>();
        unreached.forEach((path, reason) -> {
            if (!seen.contains(path)) {
                byReason.merge(reason, path, (some, more) -> some + ", " + more);
            }
        });
        byReason.forEach((reason, paths) -> notes.add("%s, so %s went unchecked.".formatted(reason, paths)));
        return fill(root, reply, "");
    }

    private void survey(Pin pin, JsonNode value, String path) {
        if (isGap(pin, value) || (pin.kind() == Pin.Kind.LIST && value.isArray() && value.isEmpty())) {
            String reason = (path.isEmpty() ? "The reply" : path) + (value.isNull() ? " was null" : " was empty");
            fieldsOf(pin).forEach(name -> unreached.putIfAbsent(join(path, name), reason));
        } else if (pin.each() != null) {
            value.forEach(item -> survey(pin.each(), item, path));
        }
        pin.fields().forEach((name, field) -> {
            if (value.has(name)) {
                seen.add(join(path, name));
                survey(field, value.get(name), join(path, name));
            }
        });
    }

    private JsonNode fill(Pin pin, JsonNode value, String path) {
        if (isGap(pin, value)) {
            return pin.example(Pin.Reader.KIT);
        }
        Pin each = pin.each();
        if (each != null && value.isArray()) {
            ArrayNode items = Json.array();
            value.forEach(item -> items.add(fill(each, item, path)));
            return items;
        }
        if (!value.isObject()) {
            return value;
        }
        ObjectNode object = Json.object().setAll(value.asObject());
        if (each != null) {
            value.forEachEntry((key, item) -> object.set(key, fill(each, item, path)));
        }
        pin.fields().forEach((name, field) -> {
            if (value.has(name)) {
                object.set(name, fill(field, value.get(name), join(path, name)));
            } else if (!field.required() && seen.contains(join(path, name))) {
                object.set(name, field.example(Pin.Reader.KIT));
            }
        });
        return object;
    }

    private static boolean isGap(Pin pin, JsonNode value) {
        return value.isNull() && pin.isContainer() && pin.nulls() != Pin.Nulls.REFUSED;
    }

    private static Stream<String> fieldsOf(Pin pin) {
        return pin.each() == null ? pin.fields().keySet().stream() : fieldsOf(pin.each());
    }

    private static String join(String path, String name) {
        return path.isEmpty() ? name : path + "." + name;
    }
}
