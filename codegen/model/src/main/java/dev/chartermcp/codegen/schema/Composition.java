package dev.chartermcp.codegen.schema;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Makes one schema of several: a reference with the keywords beside it, or the members of an {@code allOf}. */
final class Composition {
    private static final Set<String> STRUCTURAL_KEYWORDS = Set.of("required", "additionalProperties");

    private Composition() {}

    /** The target keeps its class name, unless what stands beside the reference makes it a different class. */
    static Schema override(Schema target, Schema beside) {
        Schema result =
                beside.keywords().isEmpty() ? target : target.edit(keywords -> keywords.setAll(beside.keywords()));
        if (beside.keywords().has("additionalProperties")) {
            result = result.keeping(applicator -> applicator != Applicator.ADDITIONAL_PROPERTIES);
        }
        for (Applicator applicator : beside.parts().keySet()) {
            result = result.with(applicator, beside.all(applicator));
        }
        return new Schema(
                reshapes(beside) ? beside.name() : target.name(), beside.at(), result.keywords(), result.parts());
    }

    /** Flattens an {@code allOf} of objects, or of one schema alone. Any other stays as it is. */
    static Schema flatten(Schema schema) {
        Collection<Schema> members = schema.all(Applicator.ALL_OF).values();
        return members.size() == 1 || (!members.isEmpty() && members.stream().allMatch(Composition::isPlainObject))
                ? merged(schema)
                : schema;
    }

    /** Also flattens any other {@code allOf} whose members agree on the type and repeat no kind of condition. */
    static Schema flattenWherePossible(Schema schema) {
        if (!schema.has(Applicator.ALL_OF)) {
            return schema;
        }
        List<Schema> members = withItself(schema);
        List<Applicator> conditions = members.stream()
                .flatMap(member -> member.withOverlappingAlternatives().parts().keySet().stream())
                .filter(applicator -> !Applicator.STRUCTURAL.contains(applicator))
                .toList();
        long types = members.stream()
                .map(Schema::types)
                .filter(each -> !each.isEmpty())
                .distinct()
                .count();
        return types <= 1 && Set.copyOf(conditions).size() == conditions.size() ? merged(schema) : flatten(schema);
    }

    private static List<Schema> withItself(Schema schema) {
        List<Schema> members = new ArrayList<>(schema.all(Applicator.ALL_OF).values());
        members.add(schema.keeping(applicator -> applicator != Applicator.ALL_OF));
        return members;
    }

    private static Schema merged(Schema schema) {
        List<Schema> members = withItself(schema);
        Schema merged = members.stream().reduce(Composition::merge).orElseThrow();
        List<Schema> shaping = members.stream().filter(Composition::reshapes).toList();
        return shaping.size() == 1 ? merged.named(shaping.get(0).name()) : merged.named(schema.name());
    }

    private static Schema merge(Schema first, Schema second) {
        Schema merged = override(first, second);
        if (first.has(Applicator.PROPERTIES)) {
            Map<String, Schema> properties = new LinkedHashMap<>(first.properties());
            second.properties().forEach((name, property) -> properties.merge(name, property, Composition::merge));
            merged = merged.with(Applicator.PROPERTIES, properties);
        }
        Set<String> required = new LinkedHashSet<>(first.names("required"));
        required.addAll(second.names("required"));
        return required.isEmpty()
                ? merged
                : merged.edit(keywords -> required.forEach(keywords.putArray("required")::add));
    }

    private static boolean reshapes(Schema schema) {
        return !schema.parts().isEmpty() || STRUCTURAL_KEYWORDS.stream().anyMatch(schema.keywords()::has);
    }

    private static boolean isPlainObject(Schema schema) {
        return (schema.types().isEmpty() || schema.is("object"))
                && Applicator.STRUCTURAL.containsAll(schema.parts().keySet());
    }
}
