package dev.chartermcp.codegen.schema;

import dev.chartermcp.spi.contract.Marks;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Where {@link Marks#SECRET} stands in a schema. */
public final class Secrets {
    private static final Predicate<Schema> MARKED = Secrets::isMarked;

    private Secrets() {}

    public static Schema marked(Schema schema) {
        return schema.edit(keywords -> keywords.put(Marks.SECRET, true));
    }

    private static boolean isMarked(Schema schema) {
        return schema.marked(Marks.SECRET);
    }

    public static boolean anyIn(Schema schema) {
        return schema.anyPart(MARKED);
    }

    /** The names of the secret properties of this object itself. */
    public static Stream<String> namesOf(Schema object) {
        return object.properties().entrySet().stream()
                .filter(property -> property.getValue().marked(Marks.SECRET))
                .map(Map.Entry::getKey);
    }

    /** Likewise, at any depth. */
    public static Stream<String> namesIn(Schema schema) {
        return anyIn(schema) ? schema.everyPart().flatMap(Secrets::namesOf) : Stream.empty();
    }

    /** The names of those that {@link Direction#tolerant} leaves out. */
    public static Stream<String> namesLostToTolerance(Schema schema) {
        if (!anyIn(schema)) {
            return Stream.empty();
        }
        Set<Applicator> kept = Direction.keptOf(schema);
        return schema.parts().entrySet().stream()
                .flatMap(group -> group.getValue().values().stream()
                        .flatMap(part -> kept.contains(group.getKey()) ? namesLostToTolerance(part) : namesIn(part)));
    }

    /** For a tool's result, whose marks cannot stand under alternatives or conditions: without those that hold one. */
    public static Schema forResult(Schema reply) {
        return !anyIn(reply)
                ? reply
                : reply.keeping(applicator -> Applicator.STRUCTURAL.contains(applicator)
                                || reply.all(applicator).values().stream().noneMatch(Secrets::anyIn))
                        .mapParts((applicator, part) -> forResult(part));
    }

    /** For a tool's arguments, which must keep their alternatives and conditions: without the marks under those. */
    public static Schema forArguments(Schema request) {
        return !anyIn(request)
                ? request
                : request.mapParts((applicator, part) ->
                        Applicator.STRUCTURAL.contains(applicator) ? forArguments(part) : unmarked(part));
    }

    private static Schema unmarked(Schema schema) {
        return !anyIn(schema)
                ? schema
                : schema.edit(keywords -> keywords.remove(Marks.SECRET)).mapParts((applicator, part) -> unmarked(part));
    }
}
