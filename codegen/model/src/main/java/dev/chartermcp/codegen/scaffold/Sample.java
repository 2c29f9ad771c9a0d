package dev.chartermcp.codegen.scaffold;

import dev.chartermcp.codegen.lint.Values;
import dev.chartermcp.codegen.schema.Applicator;
import dev.chartermcp.codegen.schema.Direction;
import dev.chartermcp.codegen.schema.Schema;
import dev.chartermcp.common.Json;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** Makes up a small value that fits a schema, preferring whatever the schema itself suggests. */
public final class Sample {
    private static final int MAX_SIZE = 1000;
    private static final int MAX_CHARACTERS = 100_000;

    private Sample() {}

    /** It may not fit if the schema is hard to satisfy, so check it. */
    public static JsonNode of(Schema schema) {
        List<JsonNode> suggested = Stream.concat(
                        Stream.of(
                                schema.get("const"),
                                schema.get("example"),
                                schema.get("examples").path(0),
                                schema.get("default")),
                        schema.get("enum").valueStream())
                .filter(value -> !value.isMissingNode() && !value.isNull())
                .toList();
        Stream<JsonNode> alternatives = Applicator.COMBINATORS.stream()
                .flatMap(applicator -> schema.all(applicator).values().stream())
                .map(Sample::of);
        JsonNode plain = plain(schema);
        return Stream.of(suggested.stream(), Stream.of(plain), alternatives)
                .flatMap(values -> values)
                .filter(value ->
                        Values.problems(Direction.strict(schema), value).isEmpty())
                .findFirst()
                .orElse(plain);
    }

    private static JsonNode plain(Schema schema) {
        JsonNodeFactory nodes = Json.MAPPER.getNodeFactory();
        return switch (schema.types().stream().findFirst().orElse("string")) {
            case "object" -> object(schema);
            case "array" -> array(schema);
            case "boolean" -> nodes.booleanNode(true);
            case "integer", "number" -> nodes.numberNode(number(schema));
            default -> nodes.stringNode(text(schema));
        };
    }

    private static JsonNode object(Schema schema) {
        ObjectNode object = Json.object();
        long spare = schema.get("minProperties").longValue(0)
                - schema.names("required").size();
        Stream<String> byAlternative = schema.withOverlappingAlternatives().all(Applicator.ANY_OF).values().stream()
                .limit(1)
                .flatMap(first -> first.names("required").stream());
        Stream.concat(
                        Stream.concat(schema.names("required").stream(), byAlternative),
                        schema.properties().keySet().stream()
                                .filter(name -> !schema.requires(name))
                                .limit(Math.max(0, spare)))
                .forEach(name -> object.set(
                        name,
                        of(schema.properties().getOrDefault(name, schema.oneOrAny(Applicator.ADDITIONAL_PROPERTIES)))));
        return object;
    }

    private static BigDecimal number(Schema schema) {
        BigDecimal step = schema.get("multipleOf").decimalValue(BigDecimal.ONE);
        BigDecimal low = schema.get("exclusiveMinimum")
                .decimalValueOpt()
                .map(step::add)
                .orElse(schema.get("minimum").decimalValue(step));
        BigDecimal high = schema.get("exclusiveMaximum")
                .decimalValueOpt()
                .map(bound -> bound.subtract(step))
                .orElse(schema.get("maximum").decimalValue(low));
        return low.min(high);
    }

    private static String text(Schema schema) {
        String plain = "example".repeat(MAX_SIZE).substring(0, size(schema, "Length", "example".length()));
        // If nothing fits, lint says so, and the tool's author can write an example that does.
        return schema.names("pattern").stream()
                .flatMap(pattern ->
                        Stream.concat(Stream.of(plain), PatternSamples.of(pattern, size(schema, "Length", 3))))
                .filter(text ->
                        Values.problems(schema, StringNode.valueOf(text)).isEmpty())
                .findFirst()
                .orElse(plain);
    }

    private static JsonNode array(Schema schema) {
        JsonNode item = of(schema.oneOrAny(Applicator.ITEMS));
        int room = MAX_CHARACTERS / item.toString().length();
        return Json.array().addAll(Collections.nCopies(Math.min(room, size(schema, "Items", 1)), item));
    }

    private static int size(Schema schema, String measure, int preferred) {
        int least = Math.min(MAX_SIZE, schema.get("min" + measure).intValue(0));
        return Math.max(least, Math.min(preferred, schema.get("max" + measure).intValue(preferred)));
    }
}
