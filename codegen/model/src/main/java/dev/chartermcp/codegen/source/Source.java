package dev.chartermcp.codegen.source;

import dev.chartermcp.codegen.diagnostics.Location;
import dev.chartermcp.common.Json;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.commons.lang3.StringUtils;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/**
 * A value and its position. The position of an object's field is that of its key.
 *
 * <p>Asking for what is not there gives a missing value at the parent's position, which is where to report it.
 */
public record Source(JsonNode value, Location at, Map<String, Source> fields, List<Source> elements) {
    static Source scalar(JsonNode value, Location at) {
        return new Source(value, at, Map.of(), List.of());
    }

    public static Source object(Map<String, Source> fields, Location at) {
        ObjectNode value = Json.object();
        fields.forEach((name, field) -> value.set(name, field.value));
        return new Source(value, at, Collections.unmodifiableMap(fields), List.of());
    }

    /** An object with no fields, where {@code place} stands. */
    public static Source empty(Source place) {
        return object(Map.of(), place.at);
    }

    public static Source array(List<Source> elements, Location at) {
        ArrayNode value = Json.array();
        elements.forEach(element -> value.add(element.value));
        return new Source(value, at, Map.of(), List.copyOf(elements));
    }

    /** A value that was not written anywhere, and is to be reported {@code at}. */
    public static Source of(JsonNode value, Location at) {
        Map<String, Source> fields = new LinkedHashMap<>();
        value.forEachEntry((name, field) -> fields.put(name, of(field, at)));
        List<Source> elements = value.isArray()
                ? value.valueStream().map(element -> of(element, at)).toList()
                : List.of();
        return new Source(value, at, Collections.unmodifiableMap(fields), elements);
    }

    /** Whether this has a {@code $ref}, other than as the name of a property. */
    public boolean isReference() {
        Source ref = fields.get("$ref");
        return ref != null && !ref.value.isObject();
    }

    public boolean exists() {
        return !value.isMissingNode();
    }

    public boolean has(String name) {
        return fields.containsKey(name);
    }

    /** A field, or an element if this is an array and {@code name} an index. */
    public Source get(String name) {
        if (!elements.isEmpty() && name.matches("\\d{1,9}") && Integer.parseInt(name) < elements.size()) {
            return elements.get(Integer.parseInt(name));
        }
        Source field = fields.get(name);
        return field != null ? field : scalar(MissingNode.getInstance(), at);
    }

    /** The value at a path such as {@code nodes[2].type}. */
    public Source find(String path) {
        Source found = this;
        for (String step : StringUtils.split(path, ".[]")) {
            found = found.get(step);
        }
        return found;
    }

    /** An object with only some of its fields. */
    public Source keeping(BiPredicate<String, JsonNode> kept) {
        Map<String, Source> remaining = new LinkedHashMap<>(fields);
        remaining.entrySet().removeIf(field -> !kept.test(field.getKey(), field.getValue().value));
        return object(remaining, at);
    }

    /** An object with this field too, in place of any of its name. A missing {@code field} changes nothing. */
    public Source with(String name, Source field) {
        if (!field.exists()) {
            return this;
        }
        Map<String, Source> changed = new LinkedHashMap<>(fields);
        changed.put(name, field);
        return object(changed, at);
    }

    public Source with(String name, String text) {
        return with(name, scalar(StringNode.valueOf(text), get(name).at));
    }

    public Source without(String name) {
        return has(name) ? keeping((key, field) -> !key.equals(name)) : this;
    }

    /** With a {@code change} to one field, if it is there. */
    public Source changing(String name, UnaryOperator<Source> change) {
        return has(name) ? with(name, change.apply(get(name))) : this;
    }

    /** With a {@code change} to each field or element. */
    public Source map(UnaryOperator<Source> change) {
        if (value.isArray()) {
            return array(elements.stream().map(change).toList(), at);
        }
        return value.isObject() ? object(mapFields(change), at) : this;
    }

    /** Each field made into something else, in the order written. */
    public <T> Map<String, T> mapFields(Function<Source, T> conversion) {
        Map<String, T> converted = new LinkedHashMap<>();
        fields.forEach((name, field) -> converted.put(name, conversion.apply(field)));
        return Collections.unmodifiableMap(converted);
    }

    /** Empty unless this is a string, number or boolean. */
    public String text() {
        return value.isValueNode() && !value.isNull() ? value.asString() : "";
    }

    /** The {@link #text} of each element. */
    public List<String> texts() {
        return elements.stream().map(Source::text).toList();
    }

    public boolean isTrue() {
        return value.booleanValue(false);
    }
}
