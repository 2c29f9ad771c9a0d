package dev.chartermcp.codegen.diff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.codegen.diagnostics.Location;
import dev.chartermcp.codegen.diff.change.Change;
import dev.chartermcp.codegen.diff.change.Flow;
import dev.chartermcp.codegen.diff.change.Pair;
import dev.chartermcp.codegen.diff.change.Verdicts;
import dev.chartermcp.codegen.diff.rules.SchemaDiff;
import dev.chartermcp.codegen.schema.Applicator;
import dev.chartermcp.codegen.schema.Direction;
import dev.chartermcp.codegen.schema.Schema;
import dev.chartermcp.common.Json;
import dev.chartermcp.common.schema.SchemaCheck;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.statistics.Statistics;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Holds the diff to the validator that the server uses, over random schemas, edits and values. */
class SoundnessTest {
    private static final List<String> NAMES = List.of("a", "b", "c");
    private static final List<JsonNode> SCALARS =
            parse("null, true, -1, 0, 1, 2, 2.5, 3, 4, \"\", \"a\", \"b\", \"ab\", \"abc\"");
    private static final List<JsonNode> KEYWORDS = parse("""
            {"type": "string"}, {"type": "integer"}, {"type": "number"}, {"type": "object"}, {"type": "array"},
            {"type": ["string", "null"]}, {"type": ["integer", "string"]},
            {"enum": ["a"]}, {"enum": ["a", "b"]}, {"enum": [1, "a", null]}, {"const": "a"}, {"const": 1},
            {"minimum": 0}, {"minimum": 2}, {"maximum": 1}, {"maximum": 3}, {"exclusiveMinimum": 0}, {"exclusiveMaximum": 3},
            {"multipleOf": 2}, {"multipleOf": 3}, {"minLength": 1}, {"minLength": 2}, {"maxLength": 1}, {"maxLength": 2},
            {"pattern": "^a"}, {"pattern": "b"}, {"minItems": 1}, {"maxItems": 1}, {"maxItems": 2}, {"uniqueItems": true},
            {"uniqueItems": false}, {"minContains": 0}, {"minProperties": 1}, {"maxProperties": 1},
            {"required": ["a"]}, {"required": ["a", "b"]}, {"dependentRequired": {"a": ["b"]}},
            {"additionalProperties": true}, {"additionalProperties": false}, {"description": "Words."}""");

    @Property(tries = 6000, seed = "20260728")
    void aChangeCalledSafeRefusesNoArgumentsThatWereValid(@ForAll long seed) {
        check(seed, Flow.INPUT, 10);
    }

    @Property(tries = 6000, seed = "20260728")
    void aChangeCalledSafeGivesNoResultThatTheOldSchemaRefuses(@ForAll long seed) {
        check(seed, Flow.OUTPUT, 3);
    }

    private static void check(long seed, Flow flow, int leastShare) {
        Random random = new Random(seed);
        Schema written = schema(random, 2);
        Schema edited = random.nextBoolean() ? edit(written, random) : edit(edit(written, random), random);
        Pair<Schema> enforced = (random.nextBoolean() ? new Pair<>(written, edited) : new Pair<>(edited, written))
                .map(flow == Flow.INPUT ? Direction::strict : Direction::tolerant);
        Verdicts verdicts = new Verdicts("tool").in(flow);
        SchemaDiff.compare(enforced, verdicts);
        boolean safe = verdicts.changes().stream().noneMatch(Change::breaking);

        Pair<Schema> senderFirst = flow == Flow.INPUT ? enforced : new Pair<>(enforced.after(), enforced.before());
        Pair<SchemaCheck> checks = senderFirst.map(schema -> new SchemaCheck(schema.toJson()));
        List<JsonNode> valid = Stream.generate(() -> value(random, 2))
                .limit(60)
                .filter(value -> checks.before().problems(value).isEmpty())
                .toList();
        List<JsonNode> lost = valid.stream()
                .filter(value -> !checks.after().problems(value).isEmpty())
                .toList();
        if (safe) {
            assertThat(lost)
                    .as(
                            "%s became %s",
                            enforced.before().toJson(), enforced.after().toJson())
                    .isEmpty();
        }

        // A diff that called everything breaking would pass too, as would arguments that were never valid.
        Statistics.collect(
                !lost.isEmpty() ? "lost" : safe && enforced.differs() && !valid.isEmpty() ? "safe" : "other");
        Statistics.coverage(coverage -> Stream.of("lost", "safe")
                .forEach(kind -> coverage.check(kind).percentage(share -> share > leastShare)));
    }

    private static Schema schema(Random random, int depth) {
        Schema schema = new Schema("Any", Location.startOf(Path.of("any.json")), Json.object(), Map.of());
        for (int count = random.nextInt(4); count > 0; count--) {
            schema = depth > 0 && random.nextBoolean() ? withPart(schema, random, depth) : withKeyword(schema, random);
        }
        return schema;
    }

    private static Schema withKeyword(Schema schema, Random random) {
        ObjectNode keyword = pick(KEYWORDS, random).asObject();
        return schema.keeping(applicator -> !keyword.has(applicator.keyword()))
                .edit(keywords -> keywords.setAll(keyword));
    }

    private static Schema withPart(Schema schema, Random random, int depth) {
        Applicator applicator =
                random.nextBoolean() ? Applicator.PROPERTIES : pick(List.of(Applicator.values()), random);
        Map<String, Schema> group = new LinkedHashMap<>(schema.all(applicator));
        String key = switch (applicator.form()) {
            case ONE -> Schema.ONLY;
            case LIST -> String.valueOf(random.nextInt(2));
            case MAP -> pick(NAMES, random);
        };
        group.put(key, schema(random, depth - 1));
        return schema.with(applicator, group).edit(keywords -> keywords.remove(applicator.keyword()));
    }

    private static Schema edit(Schema schema, Random random) {
        if (!schema.parts().isEmpty() && random.nextInt(3) == 0) {
            return schema.mapParts((applicator, part) -> random.nextBoolean() ? edit(part, random) : part);
        }
        return random.nextBoolean() ? withKeyword(schema, random) : withPart(schema, random, 1);
    }

    private static JsonNode value(Random random, int depth) {
        int kind = depth == 0 ? 0 : random.nextInt(4);
        if (kind == 0) {
            return pick(SCALARS, random);
        }
        if (kind == 1) {
            return Json.array()
                    .addAll(Stream.generate(() -> value(random, random.nextInt(depth)))
                            .limit(random.nextInt(4))
                            .toList());
        }
        ObjectNode object = Json.object();
        NAMES.stream()
                .filter(name -> random.nextInt(5) < 2)
                .forEach(name -> object.set(name, value(random, random.nextInt(depth))));
        return object;
    }

    private static <T> T pick(List<T> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static List<JsonNode> parse(String values) {
        return Json.MAPPER.readTree("[" + values + "]").valueStream().toList();
    }
}
