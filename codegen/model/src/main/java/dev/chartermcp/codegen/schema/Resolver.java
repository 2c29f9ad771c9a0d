package dev.chartermcp.codegen.schema;

import com.google.common.base.Equivalence;
import dev.chartermcp.codegen.diagnostics.Diagnostic;
import dev.chartermcp.codegen.diagnostics.Findings;
import dev.chartermcp.codegen.diagnostics.Rule;
import dev.chartermcp.codegen.source.Folders;
import dev.chartermcp.codegen.source.Source;
import dev.chartermcp.common.Json;
import dev.chartermcp.common.schema.Schemas;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** Turns schemas as written into {@link Schema}s. What cannot be resolved is reported, and stands as any JSON. */
public sealed class Resolver permits DescriptionResolver {
    private static final int MAX_PARTS = 20_000;
    private static final int MAX_DEPTH = 64;
    private static final Set<String> NOT_INLINED = Set.of("$ref", "$schema", "$id", "$defs", "$comment");

    private final References references;
    private final Findings findings;
    private final UnaryOperator<Source> reading;
    private final Map<Use, Form> forms = new HashMap<>();
    private final Set<Use> open = new HashSet<>();

    /**
     * How the resolver came to a schema.
     *
     * @param use the target of the last reference, if there was one
     * @param isNested whether it has since gone into a property or item
     * @param isAvoidable whether it has since passed something that a value can do without
     */
    record Way(int depth, @Nullable Use use, boolean isNested, boolean isAvoidable, Findings problems) {
        Way into(Source schema, Applicator applicator, String key) {
            boolean avoidable = switch (applicator) {
                case PROPERTIES -> !Schemas.requires(schema.value(), key);
                case ITEMS -> schema.value().path("minItems").intValue(0) == 0;
                case ALL_OF -> false;
                default -> isNested || applicator.goesWithin();
            };
            return new Way(depth + 1, use, isNested || applicator.goesWithin(), isAvoidable || avoidable, problems);
        }
    }

    /** The target of a reference, with the number of references into its own cycle that may yet be followed. */
    record Use(Equivalence.Wrapper<Source> target, int rounds) {
        Use(Source target, int rounds) {
            this(Equivalence.identity().wrap(target), rounds);
        }
    }

    /** A resolved target, and what is to be reported wherever it is used. */
    record Form(Schema schema, List<Diagnostic> problems) {}

    /** {@code reading} sees each schema before it is resolved, to check it or to bring it up to date. */
    public Resolver(References references, Findings findings, UnaryOperator<Source> reading) {
        this.references = references;
        this.findings = findings;
        this.reading = reading;
    }

    /** {@code name} is for the class, unless {@code source} refers to something with a name of its own. */
    public Schema resolve(Source source, String name) {
        try {
            Schema schema = withinLimits(resolve(source, name, new Way(0, null, false, false, findings)));
            if (schema.size() <= MAX_PARTS && schema.height() <= MAX_DEPTH + 1) {
                return schema;
            }
        } catch (TooDeepException e) {
            open.clear();
        }
        findings.add(
                source.at(),
                Rule.SCHEMA_SIZE,
                "With references inlined, this schema has over %d parts or %d levels.".formatted(MAX_PARTS, MAX_DEPTH),
                "Describe only what tools use, and mark the rest \"x-any-json\": true.");
        return Schema.unresolved(name, source.at());
    }

    /** A contract that is too large is refused, not cut. */
    Schema withinLimits(Schema root) {
        return root;
    }

    Schema flattened(Schema schema) {
        return Composition.flatten(schema);
    }

    /** What a reference to {@code target} stands for. Empty if the reference must be cut, to end a cycle. */
    Optional<Form> follow(References.Target target, Way way) {
        return form(target, 0, way);
    }

    /** What stands in for {@code ref}, which would go round a cycle. */
    Schema cut(Source ref, References.Target target, String name, Way way) {
        way.problems()
                .add(
                        ref.at(),
                        Rule.REF_CYCLE,
                        "\"%s\" leads back to this reference.".formatted(ref.text()),
                        "Mark the inner value \"x-any-json\": true in place of the reference.");
        return Schema.unresolved(name, ref.at());
    }

    /** Empty if it is being resolved already. */
    final Optional<Form> form(References.Target target, int rounds, Way way) {
        Use use = new Use(target.source(), rounds);
        if (!forms.containsKey(use) && open.add(use)) {
            Findings problems = new Findings();
            Schema schema =
                    resolve(target.source(), nameOf(target), new Way(way.depth() + 1, use, false, false, problems));
            open.remove(use);
            forms.put(use, new Form(schema, problems.all()));
        }
        return Optional.ofNullable(forms.get(use));
    }

    private Schema resolve(Source written, String name, Way way) {
        if (way.depth() > MAX_DEPTH) {
            throw new TooDeepException();
        }
        Source source = reading.apply(written);
        ObjectNode keywords = Json.object();
        Map<Applicator, Map<String, Schema>> within = new EnumMap<>(Applicator.class);
        source.fields().forEach((keyword, field) -> {
            Applicator applicator = Applicator.in(keyword, field.value());
            if (applicator != null) {

                Map<String, Schema> group = new LinkedHashMap<>();
                members(applicator, field)
                        .forEach((key, member) -> group.put(
                                key,
                                resolve(member, name + suffix(applicator, key), way.into(source, applicator, key))));
                within.put(applicator, Collections.unmodifiableMap(group));
            } else if (!NOT_INLINED.contains(keyword)) {
                keywords.set(keyword, field.value());
            }
        });
        Schema own = new Schema(name, source.at(), keywords, within);
        return flattened(source.has("$ref") ? Composition.override(referred(source.get("$ref"), name, way), own) : own);
    }

    private Schema referred(Source ref, String name, Way way) {
        Optional<References.Target> target = references.target(ref, way.problems());
        if (target.isEmpty()) {
            return Schema.unresolved(name, ref.at());
        }
        Optional<Form> form = follow(target.get(), way);
        form.ifPresent(found -> found.problems().forEach(way.problems()::add));
        return form.isPresent() ? form.get().schema() : cut(ref, target.get(), name, way);
    }

    static Map<String, Source> members(Applicator applicator, Source field) {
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
    static String nameOf(References.Target target) {
        Deque<String> steps = new ArrayDeque<>(target.steps());
        StringBuilder name = new StringBuilder();
        if (steps.size() > 2 && steps.getFirst().equals("components")) {
            steps.removeFirst();
            steps.removeFirst();
        } else if (steps.size() > 1 && steps.getFirst().equals("definitions")) {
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

    private static final class TooDeepException extends RuntimeException {
        private static final long serialVersionUID = 1;
    }
}
