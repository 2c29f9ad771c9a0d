package dev.chartermcp.codegen.scaffold;

import com.github.curiousoddman.rgxgen.RgxGen;
import com.github.curiousoddman.rgxgen.parsing.dflt.RgxGenParseException;
import dev.chartermcp.codegen.lint.Values;
import dev.chartermcp.codegen.schema.Applicator;
import dev.chartermcp.codegen.schema.Direction;
import dev.chartermcp.codegen.schema.Schema;
import dev.chartermcp.common.Json;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Makes up a small value that fits a schema, preferring whatever the schema itself suggests. */
final class Sample {
    private static final int MAX_SIZE = 1000;

    private Sample() {}

    static JsonNode of(Schema schema) {
        List<JsonNode> suggested = Stream.concat(
                        Stream.of(
                                schema.get("const"),
                                schema.get("example"),
                                schema.get("examples").path(0),
                                schema.get("default")),
                        schema.get("enum").valueStream())
                .filter(value -> !value.isMissingNode() && !value.isNull())
                .toList();
        Stream<JsonNode> alternatives = Stream.of(Applicator.ONE_OF, Applicator.ANY_OF, Applicator.ALL_OF)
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
            case "array" ->
                Json.array()
                        .addAll(Collections.nCopies(size(schema, "Items", 1), of(schema.oneOrAny(Applicator.ITEMS))));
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
        if (schema.keywords().has("pattern")) {
            try {
                return new RgxGen(schema.get("pattern").asString()).generate(new Random(0));
            } catch (RgxGenParseException e) {
                // Lint will say that the example does not fit, and its author can write one that does.
                return "example";
            }
        }
        return "example".repeat(MAX_SIZE).substring(0, size(schema, "Length", "example".length()));
    }

    private static int size(Schema schema, String measure, int preferred) {
        int least = Math.min(MAX_SIZE, schema.get("min" + measure).intValue(0));
        return Math.max(least, Math.min(preferred, schema.get("max" + measure).intValue(preferred)));
    }
}
