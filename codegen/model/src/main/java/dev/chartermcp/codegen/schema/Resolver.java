package dev.chartermcp.codegen.schema;

import dev.chartermcp.codegen.diagnostics.Findings;
import dev.chartermcp.codegen.diagnostics.Location;
import dev.chartermcp.codegen.diagnostics.Rule;
import dev.chartermcp.codegen.source.Folders;
import dev.chartermcp.codegen.source.Source;
import dev.chartermcp.common.Json;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import tools.jackson.databind.node.ObjectNode;

/** Turns schemas as written into {@link Schema}s. What cannot be resolved is reported, and stands as any JSON. */
public final class Resolver {
    private static final int MAX_PARTS = 20_000;
    private static final int MAX_DEPTH = 64;
    private static final Set<String> NOT_INLINED = Set.of("$ref", "$schema", "$id", "$defs", "$comment");

    private final References references;
    private final Findings findings;
    private final UnaryOperator<Source> reading;
    private final Set<Location> open = new HashSet<>();
    private int parts;

    /** {@code reading} sees each schema before it is resolved, to check it or to bring it up to date. */
    public Resolver(References references, Findings findings, UnaryOperator<Source> reading) {
        this.references = references;
        this.findings = findings;
        this.reading = reading;
    }

    /** {@code name} is for the class, unless {@code source} refers to something with a name of its own. */
    public Schema resolve(Source source, String name) {
        parts = 0;
        try {
            return resolve(source, name, 0);
        } catch (TooLargeException e) {
            open.clear();
            findings.add(
                    source.at(),
                    Rule.SCHEMA_SIZE,
                    "With references inlined, this schema has over %d parts or %d levels."
                            .formatted(MAX_PARTS, MAX_DEPTH),
                    "Describe only what tools use, and mark the rest \"x-any-json\": true.");
            return Schema.unresolved(name, source.at());
        }
    }

    private Schema resolve(Source written, String name, int depth) {
        if (++parts > MAX_PARTS || depth > MAX_DEPTH) {
            throw new TooLargeException();
        }
        Source source = reading.apply(written);
        ObjectNode keywords = Json.object();
        source.fields().forEach((keyword, field) -> keywords.set(keyword, field.value()));
        keywords.remove(NOT_INLINED);
        Map<Applicator, Map<String, Schema>> within = new TreeMap<>();
        for (Applicator applicator : Applicator.values()) {
            Source field = source.get(applicator.keyword());
            if (applicator.form() == Applicator.Form.LIST
                    ? field.value().isArray()
                    : field.value().isObject()) {
                keywords.remove(applicator.keyword());
                Map<String, Schema> group = new LinkedHashMap<>();
                members(applicator, field)
                        .forEach((key, member) ->
                                group.put(key, resolve(member, name + suffix(applicator, key), depth + 1)));
                within.put(applicator, Collections.unmodifiableMap(group));
            }
        }
        Schema own = new Schema(name, source.at(), keywords, within);
        return Composition.flatten(
                source.has("$ref") ? Composition.override(referred(source.get("$ref"), name, depth), own) : own);
    }

    private Schema referred(Source ref, String name, int depth) {
        Optional<References.Target> target = references.target(ref);
        if (target.isEmpty()) {
            return Schema.unresolved(name, ref.at());
        }
        if (!open.add(ref.at())) {
            findings.add(
                    ref.at(),
                    Rule.REF_CYCLE,
                    "\"%s\" leads back to this reference.".formatted(ref.text()),
                    "Mark the inner value \"x-any-json\": true in place of the reference.");
            return Schema.unresolved(name, ref.at());
        }
        Schema schema = resolve(target.get().source(), nameOf(target.get()), depth + 1);
        open.remove(ref.at());
        return schema;
    }

    private static Map<String, Source> members(Applicator applicator, Source field) {
        Map<String, Source> indexed = new LinkedHashMap<>();
        field.elements().forEach(element -> indexed.put(String.valueOf(indexed.size()), element));
        return switch (applicator.form()) {
            case ONE -> Map.of(Schema.ONLY, field);
            case LIST -> indexed;
            case MAP -> field.fields();
        };
    }

    private static String suffix(Applicator applicator, String key) {
        return switch (applicator) {
            case ITEMS -> "Item";
            case ADDITIONAL_PROPERTIES -> "Value";
            case ALL_OF -> "";
            default -> Names.pascal(key);
        };
    }

    /** The name that the target would have been given had it been reached from the root of its own file. */
    private static String nameOf(References.Target target) {
        Deque<String> steps = new ArrayDeque<>(target.steps());
        StringBuilder name = new StringBuilder();
        if (steps.size() > 2 && steps.getFirst().equals("components")) {
            steps.removeFirst();
            steps.removeFirst();
        } else {
            name.append(Folders.stemOf(target.source().at().file()));
        }
        while (!steps.isEmpty()) {
            String step = steps.removeFirst();
            name.append(
                    switch (step) {
                        case "properties", "$defs" -> steps.isEmpty() ? "" : Names.pascal(steps.removeFirst());
                        case "allOf" -> steps.isEmpty() ? "" : suffix(Applicator.ALL_OF, steps.removeFirst());
                        case "items" -> suffix(Applicator.ITEMS, step);
                        case "additionalProperties" -> suffix(Applicator.ADDITIONAL_PROPERTIES, step);
                        case "inputSchema", "outputSchema", "configSchema" -> Names.pascal(step.replace("Schema", ""));
                        default -> Names.pascal(step);
                    });
        }
        return Names.type(name.toString());
    }

    private static final class TooLargeException extends RuntimeException {
        private static final long serialVersionUID = 1;
    }
}
