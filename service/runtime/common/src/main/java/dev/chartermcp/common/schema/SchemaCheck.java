package dev.chartermcp.common.schema;

import com.networknt.schema.Error;
import com.networknt.schema.path.NodePath;
import dev.chartermcp.common.Json;
import dev.chartermcp.common.Nearest;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A JSON Schema whose findings are written for whoever has to correct the value. It is compiled once, when first needed. */
public final class SchemaCheck {
    private final JsonNode source;
    private final ShapeCheck shape;
    private final Map<String, SchemaCheck> alternatives = new ConcurrentHashMap<>();
    private volatile @Nullable Validator validator;

    /** Every {@code $ref} in {@code schema} must be inlined already. */
    public SchemaCheck(JsonNode schema) {
        source = schema;
        shape = new ShapeCheck(schema);
    }

    /** The first 200 problems with {@code value}; empty if it conforms. */
    public List<SchemaProblem> problems(JsonNode value) {
        return shape.surelyAccepts(value) ? List.of() : problems(value, "");
    }

    /** {@code at} is the path of {@code value} within the whole. */
    private List<SchemaProblem> problems(JsonNode value, String at) {
        Validator compiled = validator;
        if (compiled == null) {
            compiled = new Validator(source);
            validator = compiled;
        }
        List<SchemaProblem> problems = new ArrayList<>();
        Set<List<String>> explained = new HashSet<>();
        for (Error error : compiled.errorsIn(value)) {
            Union union = outermostUnion(error, value, at);
            if (union == null) {
                problems.add(explain(error, at));
            } else if (explained.add(List.of(union.place(), union.path()))) {
                problems.addAll(explain(union));
            }
        }
        // A value of another type breaks its enum too, and the words for both are the same.
        Set<String> said = new HashSet<>();
        return problems.stream()
                .filter(problem -> said.add(problem.message()))
                .limit(FirstErrors.MOST)
                .toList();
    }

    /** The {@code alternatives} at {@code place} in the schema, which the {@code value} at {@code path} does not fit. */
    private record Union(String keyword, JsonNode alternatives, String place, JsonNode value, String path) {}

    private @Nullable Union outermostUnion(Error error, JsonNode whole, String at) {
        NodePath way = error.getEvaluationPath();
        NodePath location = error.getInstanceLocation();
        int depth = 0;
        for (int i = 0; i < way.getNameCount(); i++) {
            String keyword = way.getName(i);
            switch (keyword) {
                case "anyOf", "oneOf" -> {
                    String place = dotted("", way, i + 1);
                    return new Union(
                            keyword,
                            descend(source, way, i + 1),
                            place,
                            descend(whole, location, depth),
                            dotted(at, location, depth));
                }
                case "properties", "patternProperties", "prefixItems" -> {
                    i++;
                    depth++;
                }
                case "items", "additionalProperties" -> depth++;
                case "allOf", "dependentSchemas" -> i++;
                case "then", "else" -> {}
                default -> {
                    return null;
                }
            }
        }
        return null;
    }

    /** The validator faults every alternative. Only the faults of the one that was meant help, or else a list of all. */
    private List<SchemaProblem> explain(Union union) {
        List<JsonNode> closest = Alternatives.closest(union.alternatives(), union.value());
        Optional<String> discriminator = Alternatives.discriminatorOf(union.alternatives())
                .filter(name -> union.value().isObject());
        if (discriminator.isPresent()) {
            String name = discriminator.get();
            ObjectNode choices = Json.object();
            union.alternatives()
                    .valueStream()
                    .flatMap(each -> Schemas.values(each.path("properties").path(name)).stream())
                    .distinct()
                    .forEach(choices.putArray("enum")::add);
            String field = dotted(union.path(), name);
            if (!union.value().has(name) && closest.size() > 1) {
                return List.of(new SchemaProblem(
                        field, "required", "%s is required: %s.".formatted(field, Accepted.by(choices))));
            }
            if (union.value().has(name)
                    && !Schemas.values(choices).contains(union.value().get(name))) {
                return List.of(
                        new SchemaProblem(field, "enum", "%s must be %s.".formatted(field, Accepted.by(choices))));
            }
        }
        if (closest.size() == 1 && union.value().isContainer()) {
            JsonNode meant = closest.get(0);
            String key =
                    union.place() + List.copyOf(union.alternatives().values()).indexOf(meant);
            List<SchemaProblem> problems = alternatives
                    .computeIfAbsent(key, unused -> new SchemaCheck(meant))
                    .problems(union.value(), union.path());
            if (!problems.isEmpty()) {
                return problems;
            }
        }
        return List.of(new SchemaProblem(
                union.path(),
                union.keyword(),
                "%s must be %s%s."
                        .formatted(
                                subject(union.path()),
                                Accepted.byAny(union.alternatives()),
                                union.keyword().equals("oneOf") ? ", and only one of these" : "")));
    }

    private SchemaProblem explain(Error error, String at) {
        String keyword = error.getKeyword();
        String path = dotted(
                at, error.getInstanceLocation(), error.getInstanceLocation().getNameCount());
        JsonNode schema = descend(
                source, error.getEvaluationPath(), error.getEvaluationPath().getNameCount() - 1);
        if (keyword.equals("required") || keyword.equals("additionalProperties")) {
            String name = error.getProperty();
            String field = dotted(path, name);
            JsonNode known = schema.path("properties");
            String message = keyword.equals("required")
                    ? "%s is required: %s.".formatted(field, Accepted.by(known.path(name)))
                    : "%s is not a known field. %s".formatted(field, Nearest.didYouMean(name, known.propertyNames()));
            return new SchemaProblem(field, keyword, message.strip());
        }
        String message = Accepted.KEYWORDS.contains(keyword)
                ? "%s must be %s.".formatted(subject(path), Accepted.by(schema))
                : "%s is not valid: %s.".formatted(subject(path), error.getMessage());
        return new SchemaProblem(path, keyword, message);
    }

    private static String subject(String path) {
        return path.isEmpty() ? "The value" : path;
    }

    private static JsonNode descend(JsonNode root, NodePath path, int steps) {
        JsonNode found = root;
        for (int i = 0; i < steps; i++) {
            found = path.getElement(i) instanceof Integer index ? found.path(index) : found.path(path.getName(i));
        }
        return found;
    }

    private static String dotted(String at, NodePath path, int steps) {
        String text = at;
        for (int i = 0; i < steps; i++) {
            text = path.getElement(i) instanceof Integer index
                    ? text + "[" + index + "]"
                    : dotted(text, path.getName(i));
        }
        return text;
    }

    private static String dotted(String path, String name) {
        return path.isEmpty() ? name : path + "." + name;
    }
}
