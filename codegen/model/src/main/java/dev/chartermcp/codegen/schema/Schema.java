package dev.chartermcp.codegen.schema;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import com.google.common.primitives.Ints;
import dev.chartermcp.codegen.diagnostics.Location;
import dev.chartermcp.common.Json;
import dev.chartermcp.common.schema.Schemas;
import dev.chartermcp.spi.contract.Marks;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A schema with no references left. It never changes, so a shape is one object wherever it is used, and what is
 * {@linkplain #derived derived} from it is worked out once.
 */
public final class Schema {
    public static final String ONLY = "";

    private static final String UNRESOLVED = "x-unresolved";

    private final String name;
    private final Location at;
    private final ObjectNode keywords;
    private final Map<Applicator, Map<String, Schema>> parts;
    private final int size;
    private final int height;
    private volatile @Nullable Derived derived;

    private record Derived(
            Object key, Object value, @Nullable Derived earlier) {}

    /** The arguments are what the methods of their names give. */
    public Schema(String name, Location at, ObjectNode keywords, Map<Applicator, Map<String, Schema>> parts) {
        this.name = name;
        this.at = at;
        this.keywords = keywords;
        this.parts = parts.isEmpty() ? Map.of() : Collections.unmodifiableMap(new EnumMap<>(parts));
        long count = 1;
        int tallest = 0;
        for (Map<String, Schema> group : parts.values()) {
            for (Schema part : group.values()) {
                count += part.size;
                tallest = Math.max(tallest, part.height);
            }
        }
        size = Ints.saturatedCast(count);
        height = tallest + 1;
    }

    /** What its class is called, if it becomes one. */
    public String name() {
        return name;
    }

    public Location at() {
        return at;
    }

    /** All that holds no further schema. It must not be changed. */
    public ObjectNode keywords() {
        return keywords;
    }

    /** The schemas within: by name, by index, or under {@link #ONLY} where there can be just one. */
    public Map<Applicator, Map<String, Schema>> parts() {
        return parts;
    }

    /** The number of its parts at any depth, with itself, once it is written out. */
    public int size() {
        return size;
    }

    /** The number of its levels. */
    public int height() {
        return height;
    }

    /** What {@code derivation} makes of this schema. Equal keys must stand for one derivation, which then runs once. */
    @SuppressWarnings("unchecked") // A key has one derivation, and so one type.
    public <T> T derived(Object key, Function<Schema, T> derivation) {
        for (Derived known = derived; known != null; known = known.earlier()) {
            if (known.key().equals(key)) {
                return (T) known.value();
            }
        }
        T value = derivation.apply(this);
        derived = new Derived(key, value, derived);
        return value;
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
        if (!value.isArray()) {
            return value.isString() ? List.of(value.stringValue()) : List.of();
        }
        return value.valueStream()
                .filter(JsonNode::isString)
                .map(JsonNode::stringValue)
                .toList();
    }

    /** The declared types, apart from {@code null}. */
    public List<String> types() {
        List<String> all = names("type");
        return all.contains("null")
                ? all.stream().filter(type -> !type.equals("null")).toList()
                : all;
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
        return Schemas.holds(get("required"), property);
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

    /** This schema and every one within it. One that is used in several places comes once. */
    public Stream<Schema> everyPart() {
        return everyPartOf(Stream.of(this));
    }

    /** Likewise for several schemas together. */
    public static Stream<Schema> everyPartOf(Stream<Schema> roots) {
        List<Schema> all = new ArrayList<>();
        Set<Schema> seen = Sets.newIdentityHashSet();
        roots.forEach(root -> root.addParts(all, seen));
        return all.stream();
    }

    private void addParts(List<Schema> all, Set<Schema> seen) {
        if (seen.add(this)) {
            all.add(this);
            for (Map<String, Schema> group : parts.values()) {
                for (Schema part : group.values()) {
                    part.addParts(all, seen);
                }
            }
        }
    }

    /** Whether this schema or any within it passes {@code test}, which is the key of a {@linkplain #derived derivation}. */
    public boolean anyPart(Predicate<Schema> test) {
        if (parts.isEmpty()) {
            return test.test(this);
        }
        return derived(
                test,
                same -> test.test(this)
                        || parts.values().stream()
                                .anyMatch(group -> group.values().stream().anyMatch(part -> part.anyPart(test))));
    }

    public Schema named(String newName) {
        return newName.equals(name) ? this : new Schema(newName, at, keywords, parts);
    }

    public Schema edit(Consumer<ObjectNode> change) {
        ObjectNode copy = keywords.deepCopy();
        change.accept(copy);
        return new Schema(name, at, copy, parts);
    }

    /** With {@code note} at the end of its description. */
    public Schema withNote(String note) {
        return note.isEmpty()
                ? this
                : edit(changed -> changed.put("description", (description() + " " + note).strip()));
    }

    public Schema with(Applicator applicator, Map<String, Schema> group) {
        Map<Applicator, Map<String, Schema>> changed = new EnumMap<>(Applicator.class);
        changed.putAll(parts);
        changed.put(applicator, Collections.unmodifiableMap(new LinkedHashMap<>(group)));
        return new Schema(name, at, keywords, changed);
    }

    /** With {@code members} as the list under {@code applicator}. */
    Schema withMembers(Applicator applicator, Collection<Schema> members) {
        Map<String, Schema> indexed = new LinkedHashMap<>();
        members.forEach(member -> indexed.put(String.valueOf(indexed.size()), member));
        return with(applicator, indexed);
    }

    Schema withProperty(String property, Schema schema) {
        Map<String, Schema> properties = new LinkedHashMap<>(properties());
        properties.put(property, schema);
        return with(Applicator.PROPERTIES, properties);
    }

    /** With a {@code change} to each of its properties, which is given the property's name. */
    public Schema mapProperties(BiFunction<String, Schema, Schema> change) {
        if (!has(Applicator.PROPERTIES)) {
            return this;
        }
        Map<String, Schema> properties = new LinkedHashMap<>(properties());
        properties.replaceAll(change);
        return with(Applicator.PROPERTIES, properties);
    }

    /** Without the properties that are {@code hidden}, which are then not required either. */
    public Schema without(Predicate<Schema> hidden) {
        if (!has(Applicator.PROPERTIES)) {
            return this;
        }
        Map<String, Schema> shown = new LinkedHashMap<>(properties());
        return shown.values().removeIf(hidden) ? notRequiring(hidden).with(Applicator.PROPERTIES, shown) : this;
    }

    public Schema notRequiring(Predicate<Schema> optional) {
        Set<String> names = keywords.has("required")
                ? Set.copyOf(Maps.filterValues(properties(), optional::test).keySet())
                : Set.of();
        return names.isEmpty()
                ? this
                : edit(changed -> {
                    if (changed.get("required") instanceof ArrayNode required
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
        Map<Applicator, Map<String, Schema>> changed = new EnumMap<>(Applicator.class);
        changed.putAll(parts);
        return changed.keySet().removeIf(kept.negate()) ? new Schema(name, at, keywords, changed) : this;
    }

    /** Replaces each schema directly within this one. If none is replaced, the result is this very schema. */
    @SuppressWarnings("ReferenceEquality") // What is untouched keeps all that was derived from it.
    public Schema mapParts(BiFunction<Applicator, Schema, Schema> change) {
        Schema result = this;
        for (Applicator applicator : parts.keySet()) {
            Map<String, Schema> group = null;
            for (Map.Entry<String, Schema> part : all(applicator).entrySet()) {
                Schema changed = change.apply(applicator, part.getValue());
                if (changed != part.getValue()) {
                    group = group == null ? new LinkedHashMap<>(all(applicator)) : group;
                    group.put(part.getKey(), changed);
                }
            }
            result = group == null ? result : result.with(applicator, group);
        }
        return result;
    }

    /** The object and its groups of parts are the caller's. The parts themselves are shared, and must not be changed. */
    public ObjectNode toJson() {
        return toJson(Schema::sharedJson);
    }

    private ObjectNode sharedJson() {
        return parts.isEmpty() ? keywords : derived("json", Schema::toJson);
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

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other
                || (other instanceof Schema schema
                        && size == schema.size
                        && name.equals(schema.name)
                        && at.equals(schema.at)
                        && keywords.equals(schema.keywords)
                        && parts.equals(schema.parts));
    }

    @Override
    public int hashCode() {
        return Objects.hash(name, at, size);
    }

    @Override
    public String toString() {
        return name + " at " + at;
    }
}
