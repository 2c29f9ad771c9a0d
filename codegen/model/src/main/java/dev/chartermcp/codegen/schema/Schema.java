package dev.chartermcp.codegen.schema;

import com.google.common.collect.Maps;
import dev.chartermcp.codegen.diagnostics.Location;
import dev.chartermcp.common.Json;
import dev.chartermcp.spi.contract.Marks;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A schema with no references left.
 *
 * @param name what its class is called, if it becomes one
 * @param keywords all that holds no further schema; never changed once built
 * @param parts the schemas within: by name, by index, or under {@link #ONLY} where there can be just one
 */
public record Schema(String name, Location at, ObjectNode keywords, Map<Applicator, Map<String, Schema>> parts) {
    public static final String ONLY = "";

    private static final String UNRESOLVED = "x-unresolved";

    public Schema {
        parts = Collections.unmodifiableMap(new TreeMap<>(parts));
    }

    public static Schema anyJson(String name, Location at) {
        return new Schema(name, at, Json.object().put(Marks.ANY_JSON, true), Map.of());
    }

    /** What stands in for a schema that could not be resolved, so that no further rule complains of it. */
    static Schema unresolved(String name, Location at) {
        return anyJson(name, at).edit(keywords -> keywords.put(UNRESOLVED, true));
    }

    public boolean isUnresolved() {
        return marked(UNRESOLVED);
    }

    public JsonNode get(String keyword) {
        return keywords.path(keyword);
    }

    public boolean marked(String mark) {
        return get(mark).booleanValue(false);
    }

    public String description() {
        return get("description").stringValue("");
    }

    /** A keyword's value as a list of names, whether one or several are given. */
    public List<String> names(String keyword) {
        JsonNode value = get(keyword);
        return (value.isArray() ? value.valueStream() : Stream.of(value))
                .filter(JsonNode::isString)
                .map(JsonNode::stringValue)
                .toList();
    }

    /** The declared types, apart from {@code null}. */
    public List<String> types() {
        return names("type").stream().filter(type -> !type.equals("null")).toList();
    }

    public boolean is(String type) {
        return types().equals(List.of(type));
    }

    /** Whether {@code other} allows every type that this allows. */
    public boolean hasTypeWithin(Schema other) {
        List<String> allowed = other.names("type");
        return allowed.isEmpty()
                || (keywords.has("type")
                        && names("type").stream()
                                .allMatch(type -> allowed.contains(type)
                                        || (type.equals("integer") && allowed.contains("number"))));
    }

    /** The types in words, such as {@code string or null}. */
    public String typeName() {
        return keywords.has("type") ? String.join(" or ", names("type")) : "any";
    }

    public boolean nullable() {
        return names("type").contains("null");
    }

    public boolean requires(String property) {
        return names("required").contains(property);
    }

    public boolean offeredIn(String mode) {
        return !keywords.has(Marks.MODES) || names(Marks.MODES).contains(mode);
    }

    public boolean has(Applicator applicator) {
        return parts.containsKey(applicator);
    }

    public Map<String, Schema> all(Applicator applicator) {
        return parts.getOrDefault(applicator, Map.of());
    }

    public Optional<Schema> one(Applicator applicator) {
        return Optional.ofNullable(all(applicator).get(ONLY));
    }

    /** The one schema under {@code applicator}, whose absence allows anything. */
    public Schema oneOrAny(Applicator applicator) {
        return one(applicator).orElseGet(() -> anyJson(name, at));
    }

    public boolean isClosed() {
        return !get("additionalProperties").booleanValue(true);
    }

    public Map<String, Schema> properties() {
        return all(Applicator.PROPERTIES);
    }

    /** The schemas of this one's properties, items and other values. */
    public Stream<Schema> structure() {
        return parts.keySet().stream()
                .filter(Applicator.STRUCTURAL::contains)
                .flatMap(applicator -> all(applicator).values().stream());
    }

    /** This schema and every one within it. */
    public Stream<Schema> everyPart() {
        return Stream.concat(
                Stream.of(this),
                parts.values().stream()
                        .flatMap(group -> group.values().stream())
                        .flatMap(Schema::everyPart));
    }

    public Schema named(String newName) {
        return new Schema(newName, at, keywords, parts);
    }

    public Schema edit(Consumer<ObjectNode> change) {
        ObjectNode copy = keywords.deepCopy();
        change.accept(copy);
        return new Schema(name, at, copy, parts);
    }

    public Schema with(Applicator applicator, Map<String, Schema> group) {
        Map<Applicator, Map<String, Schema>> changed = new TreeMap<>(parts);
        changed.put(applicator, Collections.unmodifiableMap(new LinkedHashMap<>(group)));
        return new Schema(name, at, keywords, changed);
    }

    Schema withProperty(String property, Schema schema) {
        Map<String, Schema> properties = new LinkedHashMap<>(properties());
        properties.put(property, schema);
        return with(Applicator.PROPERTIES, properties);
    }

    /** Without the properties that are {@code hidden}, which are then not required either. */
    public Schema without(Predicate<Schema> hidden) {
        Map<String, Schema> shown = new LinkedHashMap<>(properties());
        return shown.values().removeIf(hidden) ? notRequiring(hidden).with(Applicator.PROPERTIES, shown) : this;
    }

    public Schema notRequiring(Predicate<Schema> optional) {
        Set<String> names = Maps.filterValues(properties(), optional::test).keySet();
        return edit(changed -> {
            if (changed.get("required") instanceof ArrayNode required
                    && !names.isEmpty()
                    && required.removeIf(property -> names.contains(property.asString()))
                            .isEmpty()) {
                changed.remove("required");
            }
        });
    }

    /** Whether the server takes this property out of results, in some mode or in all. */
    public boolean mayBeWithheld() {
        return marked(Marks.SECRET) || keywords.has(Marks.MODES);
    }

    /** With {@code oneOf} as {@code anyOf}, so that a value may fit more than one alternative. */
    public Schema withOverlappingAlternatives() {
        return has(Applicator.ONE_OF)
                ? with(Applicator.ANY_OF, all(Applicator.ONE_OF)).keeping(applicator -> applicator != Applicator.ONE_OF)
                : this;
    }

    public Schema keeping(Predicate<Applicator> kept) {
        Map<Applicator, Map<String, Schema>> changed = new TreeMap<>(parts);
        changed.keySet().removeIf(kept.negate());
        return new Schema(name, at, keywords, changed);
    }

    /** Replaces each schema directly within this one. */
    public Schema mapParts(BiFunction<Applicator, Schema, Schema> change) {
        Schema result = this;
        for (Applicator applicator : parts.keySet()) {
            Map<String, Schema> group = new LinkedHashMap<>(all(applicator));
            group.replaceAll((key, part) -> change.apply(applicator, part));
            result = result.with(applicator, group);
        }
        return result;
    }

    public ObjectNode toJson() {
        return toJson(Schema::toJson);
    }

    /** With each schema directly within this one written by {@code writing}. */
    public ObjectNode toJson(Function<Schema, ObjectNode> writing) {
        ObjectNode json = keywords.deepCopy();
        parts.forEach((applicator, group) -> {
            ObjectNode byKey = Json.object();
            group.forEach((key, part) -> byKey.set(key, writing.apply(part)));
            json.set(
                    applicator.keyword(),
                    switch (applicator.form()) {
                        case ONE -> byKey.path(ONLY);
                        case LIST -> Json.array().addAll(byKey.values());
                        case MAP -> byKey;
                    });
        });
        return json;
    }
}
