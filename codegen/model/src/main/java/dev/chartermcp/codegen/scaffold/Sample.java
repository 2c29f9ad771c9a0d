package dev.chartermcp.codegen.scaffold;

import dev.chartermcp.codegen.schema.Applicator;
import dev.chartermcp.codegen.schema.Direction;
import dev.chartermcp.codegen.schema.Schema;
import dev.chartermcp.codegen.schema.Unions;
import dev.chartermcp.codegen.schema.Values;
import dev.chartermcp.common.Json;
import dev.chartermcp.spi.contract.Marks;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** Makes up a small value that fits a schema, formats included, preferring whatever the schema itself suggests. */
public final class Sample {
    private static final int MAX_SIZE = 1000;
    private static final int MAX_CHARACTERS = 100_000;
    private static final int MAX_SUGGESTED_CHARACTERS = 2_000;

    private Sample() {}

    /** It may not fit if the schema is hard to satisfy, so check it. */
    public static JsonNode of(Schema schema) {
        return first(schema).deepCopy();
    }

    private static JsonNode first(Schema schema) {
        return schema.derived("sample", Sample::best);
    }

    /** A description's {@code oneOf} became {@code anyOf}, so a value that fits only one alternative is the safer. */
    private static JsonNode best(Schema schema) {
        List<Schema> choices = Unions.choicesOf(schema);
        List<JsonNode> tried = new ArrayList<>();
        Optional<JsonNode> exclusive = fitting(schema)
                .limit(4L * choices.size() + 1)
                .filter(value -> tried.add(value)
                        && choices.stream()
                                        .filter(choice -> fits(choice, value) && FormatSamples.fit(choice, value))
                                        .limit(2)
                                        .count()
                                < 2)
                .findFirst();
        return exclusive
                .or(() -> tried.stream().findFirst())
                // The server checks no format, so one that goes against the other keywords gives way.
                .or(() -> Stream.concat(suggested(schema), madeUp(schema))
                        .filter(value -> fits(Direction.strict(schema), value))
                        .findFirst())
                .or(() -> madeUp(schema).findFirst())
                .orElse(StringNode.valueOf("example"));
    }

    private static Stream<JsonNode> fitting(Schema schema) {
        return Stream.<Supplier<Stream<JsonNode>>>of(() -> suggested(schema), () -> madeUp(schema))
                .flatMap(Supplier::get)
                .filter(value -> fits(Direction.strict(schema), value) && FormatSamples.fit(schema, value));
    }

    private static boolean fits(Schema schema, JsonNode value) {
        return Values.problems(schema, value).isEmpty();
    }

    /** An empty suggestion comes last, since it may mean "not given", or send nothing. */
    private static Stream<JsonNode> suggested(Schema schema) {
        Stream<JsonNode> examples = Stream.of(
                        schema.get("example"), schema.get("examples").path(0), schema.get("default"))
                .filter(value -> !value.isMissingNode() && !value.isNull() && !isEmpty(value))
                .filter(value -> value.toString().length() <= MAX_SUGGESTED_CHARACTERS);
        return Stream.concat(examples, Unions.valuesOf(schema).stream().sorted(Comparator.comparing(Sample::isEmpty)));
    }

    private static boolean isEmpty(JsonNode value) {
        return value.isContainer() ? value.isEmpty() : value.asString().isEmpty();
    }

    /** Values that are likely to fit, the smallest first. */
    private static Stream<JsonNode> madeUp(Schema schema) {
        if (Applicator.STRUCTURAL.containsAll(schema.parts().keySet())) {
            return plain(schema);
        }
        Schema own = schema.all(Applicator.ALL_OF).values().stream()
                .reduce(schema.keeping(Applicator.STRUCTURAL::contains), Sample::both);
        List<Schema> choices = Stream.concat(Unions.choicesOf(schema).stream(), Unions.choicesOf(own).stream())
                .filter(choice -> !Unions.isNull(choice))
                .map(choice -> both(own.keeping(Applicator.STRUCTURAL::contains), choice))
                // What may be any object, as where a schema was cut, or only empty, tells a reader least.
                .sorted(Comparator.comparing(
                        choice -> (choice.is("object") && choice.parts().isEmpty())
                                || Unions.valuesOf(choice).equals(List.of(StringNode.valueOf("")))))
                .toList();
        if (choices.isEmpty()) {
            return plain(own);
        }
        return Stream.concat(
                choices.stream().map(Sample::first),
                choices.stream().flatMap(choice -> plain(choice).skip(1).limit(3)));
    }

    /** What a value of {@code schema} is like if it also meets {@code condition}. */
    private static Schema both(Schema schema, Schema condition) {
        Schema both = schema.edit(keywords -> {
            keywords.remove(List.of("example", "examples", "default", Marks.ANY_JSON));
            keywords.setAll(condition.keywords());
            Stream.concat(schema.names("required").stream(), condition.names("required").stream())
                    .distinct()
                    .forEach(keywords.putArray("required")::add);
        });
        for (Applicator applicator : condition.parts().keySet()) {
            Map<String, Schema> group = new LinkedHashMap<>(condition.all(applicator));
            if (applicator == Applicator.PROPERTIES) {
                schema.properties()
                        .forEach((name, property) -> group.merge(
                                name,
                                property,
                                (narrow, wide) -> narrow.marked(Marks.ANY_JSON) ? both(wide, narrow) : narrow));
            }
            both = both.with(applicator, group);
        }
        return both;
    }

    private static Stream<JsonNode> plain(Schema schema) {
        JsonNodeFactory nodes = Json.MAPPER.getNodeFactory();
        return switch (schema.types().stream()
                .findFirst()
                .orElse(schema.names("required").isEmpty() ? "string" : "object")) {
            case "object" -> objects(schema);
            case "array" -> Stream.of(array(schema));
            case "boolean" -> Stream.of(nodes.booleanNode(true), nodes.booleanNode(false));
            case "integer", "number" -> numbers(schema).map(nodes::numberNode);
            default -> texts(schema).map(nodes::stringNode);
        };
    }

    /** The smallest, and then that with each optional property. */
    private static Stream<JsonNode> objects(Schema schema) {
        return Stream.concat(
                        Stream.of(List.<String>of()),
                        schema.properties().keySet().stream()
                                .filter(name -> !schema.requires(name))
                                .map(List::of))
                .map(extra -> object(schema, extra));
    }

    private static JsonNode object(Schema schema, List<String> extra) {
        Set<String> names = new LinkedHashSet<>(schema.names("required"));
        names.addAll(extra);
        Iterator<String> spare = Stream.concat(
                        schema.properties().keySet().stream(),
                        IntStream.rangeClosed(1, MAX_SIZE).mapToObj(n -> "key" + n))
                .iterator();
        while (names.size() < size(schema, "Properties", 0)) {
            names.add(spare.next());
        }
        for (String name : List.copyOf(names)) {
            schema.get("dependentRequired").path(name).forEach(other -> names.add(other.asString()));
        }
        ObjectNode object = Json.object();
        names.forEach(name -> object.set(
                name,
                first(schema.properties().getOrDefault(name, schema.oneOrAny(Applicator.ADDITIONAL_PROPERTIES)))));
        return object;
    }

    /** Multiples from 1 or the nearest bound on, and then the middle of a range that holds none. */
    private static Stream<BigDecimal> numbers(Schema schema) {
        BigDecimal step = schema.get("multipleOf")
                .decimalValueOpt()
                .filter(multiple -> multiple.signum() > 0)
                .orElse(BigDecimal.ONE);
        Optional<BigDecimal> low =
                schema.get("exclusiveMinimum").decimalValueOpt().or(schema.get("minimum")::decimalValueOpt);
        Optional<BigDecimal> high =
                schema.get("exclusiveMaximum").decimalValueOpt().or(schema.get("maximum")::decimalValueOpt);
        BigDecimal above = low.orElse(BigDecimal.ONE).max(BigDecimal.ONE);
        BigDecimal start = high.orElse(above).min(above).divide(step, 0, RoundingMode.CEILING);
        return Stream.concat(
                        IntStream.range(0, 24)
                                .mapToObj(n -> start.add(BigDecimal.valueOf(n % 2 == 0 ? -n / 2 : n / 2 + 1))
                                        .multiply(step)),
                        low.flatMap(from -> high.map(to -> from.add(to).multiply(new BigDecimal("0.5")))).stream())
                .map(number -> number.stripTrailingZeros().scale() <= 0
                        ? number.setScale(0, RoundingMode.UNNECESSARY)
                        : number);
    }

    /** If nothing fits, lint says so, and the tool's author can write an example that does. */
    private static Stream<String> texts(Schema schema) {
        int length = size(schema, "Length", "example".length());
        Stream<String> plain = IntStream.range(0, 4)
                .mapToObj(n ->
                        ((n == 0 ? "" : String.valueOf(n)) + "example".repeat(length / 7 + 1)).substring(0, length));
        return Stream.of(
                        FormatSamples.of(schema).stream(),
                        plain,
                        schema.names("pattern").stream()
                                .flatMap(pattern -> PatternSamples.of(pattern, size(schema, "Length", 3))))
                .flatMap(texts -> texts);
    }

    private static JsonNode array(Schema schema) {
        Schema items = schema.oneOrAny(Applicator.ITEMS);
        ArrayNode array = Json.array();
        schema.all(Applicator.PREFIX_ITEMS).values().forEach(item -> array.add(first(item)));
        schema.one(Applicator.CONTAINS).ifPresent(wanted -> array.add(first(both(items, wanted))));
        // Nothing says what such an object needs, as where a schema was cut.
        boolean isUnknown = items.is("object") && items.parts().isEmpty();
        JsonNode item = first(items);
        int missing = Math.min(MAX_CHARACTERS / item.toString().length(), size(schema, "Items", isUnknown ? 0 : 1))
                - array.size();
        Stream<JsonNode> more = schema.marked("uniqueItems") && missing > 1
                ? Stream.concat(Stream.of(item), fitting(items)).distinct()
                : Stream.generate(() -> item);
        more.limit(Math.max(0, missing)).forEach(array::add);
        return array;
    }

    private static int size(Schema schema, String measure, int preferred) {
        int least = Math.min(MAX_SIZE, schema.get("min" + measure).intValue(0));
        return Math.max(least, Math.min(preferred, schema.get("max" + measure).intValue(preferred)));
    }
}
