package dev.chartermcp.core.call;

import dev.chartermcp.common.schema.Schemas;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Finds the least that must leave a value for the rest to fit a result's schema, which has only types and required properties. */
final class Misfits {
    /** Past this many characters of pointers, naming each would take more room than the data. */
    private static final int MAX_POINTERS_LENGTH = 1_000_000;

    /** The {@code value} at {@code pointer}, which is in {@code parent} under a {@code name} or else an {@code index}. */
    record Misfit(
            String pointer,
            JsonNode value,
            JsonNode schema,
            JsonNode parent,
            @Nullable String name,
            int index) {}

    private final List<String> path = new ArrayList<>();
    private long pointersLength;

    private Misfits() {}

    /** In the value's own order. Null if only the whole can go. */
    static @Nullable List<Misfit> in(JsonNode value, JsonNode schema) {
        var search = new Misfits();
        List<Misfit> found = new ArrayList<>();
        return search.mend(value, schema, found) && search.pointersLength <= MAX_POINTERS_LENGTH ? found : null;
    }

    /** Takes them out of their parents. */
    static void remove(List<Misfit> misfits) {
        IdentityHashMap<JsonNode, BitSet> items = new IdentityHashMap<>();
        for (Misfit misfit : misfits) {
            if (misfit.name() == null) {
                items.computeIfAbsent(misfit.parent(), list -> new BitSet()).set(misfit.index());
            } else {
                misfit.parent().asObject().remove(misfit.name());
            }
        }
        items.forEach((list, gone) -> {
            List<JsonNode> kept = IntStream.range(0, list.size())
                    .filter(i -> !gone.get(i))
                    .mapToObj(list::get)
                    .toList();
            list.asArray().removeAll().addAll(kept);
        });
    }

    /** Whether a schema's own {@code type}, if it has one, takes {@code value}. */
    static boolean hasTypeOf(JsonNode schema, JsonNode value) {
        return !schema.has("type")
                || Schemas.allows(schema, value.getNodeType().name().toLowerCase(Locale.ROOT))
                || (Schemas.allows(schema, "integer") && value.canConvertToExactIntegral());
    }

    /** Whether {@code value} fits once what this adds to {@code found} has left it. */
    private boolean mend(JsonNode value, JsonNode schema, List<Misfit> found) {
        if (!schema.isObject()) {
            return true;
        }
        if (!hasTypeOf(schema, value) || pointersLength > MAX_POINTERS_LENGTH) {
            return false;
        }
        for (JsonNode required : schema.path("required")) {
            if (value.isObject() && !value.has(required.asString())) {
                return false;
            }
        }
        for (Map.Entry<String, JsonNode> property : value.properties()) {
            String name = property.getKey();
            if (!mendPart(value, name, 0, Schemas.property(schema, name), found) && Schemas.requires(schema, name)) {
                return false;
            }
        }
        for (int i = 0; value.isArray() && schema.has("items") && i < value.size(); i++) {
            mendPart(value, null, i, schema.get("items"), found);
        }
        return !schema.has("anyOf") || mendForNearest(value, schema.get("anyOf"), found);
    }

    /** False if the part goes as a whole. */
    private boolean mendPart(JsonNode parent, @Nullable String name, int index, JsonNode schema, List<Misfit> found) {
        JsonNode part = name == null ? parent.get(index) : parent.get(name);
        int before = found.size();
        path.add(name == null ? String.valueOf(index) : name);
        boolean stays = mend(part, schema, found);
        if (!stays) {
            found.subList(before, found.size()).clear();
            found.add(new Misfit(pointer(), part, schema, parent, name, index));
        }
        path.remove(path.size() - 1);
        return stays;
    }

    private boolean mendForNearest(JsonNode value, JsonNode alternatives, List<Misfit> found) {
        List<Misfit> least = null;
        for (JsonNode alternative : alternatives) {
            List<Misfit> these = new ArrayList<>();
            if (mend(value, alternative, these) && (least == null || these.size() < least.size())) {
                least = these;
            }
            if (least != null && least.isEmpty()) {
                break;
            }
        }
        if (least != null) {
            found.addAll(least);
        }
        return least != null;
    }

    private String pointer() {
        if (pointersLength > MAX_POINTERS_LENGTH) {
            return "";
        }
        var pointer = new StringBuilder();
        path.forEach(step -> pointer.append('/').append(step.replace("~", "~0").replace("/", "~1")));
        pointersLength += pointer.length();
        return pointer.toString();
    }
}
