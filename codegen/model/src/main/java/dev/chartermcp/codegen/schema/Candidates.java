package dev.chartermcp.codegen.schema;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The schemas that may describe one value, with the alternatives of each in its place. None if it is not described. */
public record Candidates(List<Schema> all) {
    public static Candidates of(Stream<Schema> schemas) {
        return new Candidates(
                schemas.flatMap(Candidates::withAlternatives).distinct().toList());
    }

    /** A union that describes nothing but through its alternatives stands only for those. */
    private static Stream<Schema> withAlternatives(Schema schema) {
        List<Schema> alternatives = Unions.choicesOf(schema);
        boolean saysMore =
                alternatives.isEmpty() || schema.structure().findAny().isPresent();
        return Stream.concat(
                saysMore ? Stream.of(schema) : Stream.empty(),
                alternatives.stream().flatMap(Candidates::withAlternatives));
    }

    /** The schemas of the field {@code name}, as they are written. A map's values count where it lists no such field. */
    public List<Schema> field(String name) {
        return all.stream()
                .flatMap(schema -> schema.properties().containsKey(name)
                        ? Stream.ofNullable(schema.properties().get(name))
                        : schema.one(Applicator.ADDITIONAL_PROPERTIES).stream())
                .toList();
    }

    /** Likewise, of a list's items. */
    public List<Schema> items() {
        return all.stream()
                .flatMap(schema -> schema.one(Applicator.ITEMS).stream())
                .toList();
    }

    /** With each list's items in its place, however deep the lists go. */
    public Candidates throughLists() {
        Stream<Schema> others = all.stream().filter(schema -> !schema.has(Applicator.ITEMS));
        return items().isEmpty() ? this : of(Stream.concat(others, of(items().stream()).throughLists().all.stream()));
    }

    public Set<String> fieldNames() {
        Set<String> names = new LinkedHashSet<>();
        all.forEach(schema -> names.addAll(schema.properties().keySet()));
        return names;
    }

    /** Whether the value may have a field of any name: it is a map, or its fields are not described. */
    public boolean takesAnyField() {
        return all.isEmpty()
                || all.stream()
                        .anyMatch(schema -> isMap(schema) || (fieldNames().isEmpty() && mayHoldFields(schema)));
    }

    /** Beside listed fields, "anything else" is no more than every reply is allowed. */
    private static boolean isMap(Schema schema) {
        return schema.one(Applicator.ADDITIONAL_PROPERTIES)
                .filter(values ->
                        values.keywords().has("type") || !values.parts().isEmpty())
                .isPresent();
    }

    private static boolean mayHoldFields(Schema schema) {
        List<String> types = schema.names("type");
        return types.isEmpty() || types.contains("object") || types.contains("array");
    }
}
