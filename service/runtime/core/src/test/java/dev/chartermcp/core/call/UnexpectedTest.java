package dev.chartermcp.core.call;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chartermcp.common.Json;
import dev.chartermcp.common.schema.SchemaCheck;
import dev.chartermcp.common.schema.SchemaProblem;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.core.JsonPointer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

class UnexpectedTest {
    private static final String FIRM = """
            {'type': 'object', 'properties': {
              'staff': {'type': 'integer'}, 'a/b': {'type': 'string'},
              'owners': {'type': 'array', 'items': {'type': 'object', 'required': ['id'], 'properties': {'id': {'type': 'string'}}}},
              'site': {'anyOf': [{'type': 'string'}, {'type': 'object', 'properties': {'floor': {'type': 'integer'}}}]},
              'login': {'type': 'object', 'properties': {'pin': {'x-secret': true}}}}}""";

    @ParameterizedTest
    @CsvSource(delimiter = '!', quoteCharacter = '`', textBlock = """
            {'staff': 'many', 'a/b': 1, 'x': 2}        ! {'x': 2, 'unexpected': {'/staff': 'many', '/a~1b': 1}}
            {'owners': [{'id': 7}, {'id': 'a'}, null]} ! {'owners': [{'id': 'a'}], 'unexpected': {'/owners/0': {'id': 7}, '/owners/2': null}}
            {'site': {'floor': 'top', 'wing': 'B'}}    ! {'site': {'wing': 'B'}, 'unexpected': {'/site/floor': 'top'}}
            {'staff': 1.5, 'unexpected': true}         ! {'unexpected': true, 'resultUnexpected': {'/staff': 1.5}}
            [1]                                        ! {'unexpected': {'': 'WITHHELD'}}
            {'login': [{'PIN': 'hunter2', 'id': 1}]}   ! {'unexpected': {'/login': [{'id': 1}]}}
            {'login': 'hunter2'}                       ! {'unexpected': {'/login': 'WITHHELD'}}
            {'login': [{'k': 'pin', 'v': 'hunter2'}]}  ! {'unexpected': {'/login': 'WITHHELD'}}
            {'staff': [{'pin': 'hunter2', 'id': 1}]}   ! {'unexpected': {'/staff': [{'id': 1}]}}
            """)
    void movesTheLeastThatItMustAndNoSecret(String reply, String result) {
        assertThat(fitted(json(FIRM), json(reply)))
                .isEqualTo(json(result.replace("WITHHELD", SecretNames.WITHHELD.stringValue())));
    }

    @Test
    void withoutWhatIsRequiredAtTheTopTheErrorHasTheData() {
        JsonNode schema = json(FIRM).asObject().set("required", Json.array().add("staff"));
        assertThatThrownBy(() -> fitted(schema, json("{'staff': 'many', 'x': {'pin': 'hunter2'}}")))
                .hasMessageContaining("staff must be")
                .hasFieldOrPropertyWithValue("details", json("{'reply': {'staff': 'many', 'x': {}}}"));
    }

    /** The validator judges the result, and putting each value back at its pointer gives the reply again. */
    @Property(tries = 500, seed = "17")
    void anyReplyFitsAndLosesNothing(@ForAll long seed) {
        var random = new Random(seed);
        ObjectNode schema = Json.object().put("type", "object");
        schema.putObject("properties").set("a", schema(random, 3)).set("b", schema(random, 3));
        JsonNode reply = Json.object().set("a", value(random, 3)).set("b", value(random, 3));

        ObjectNode result = fitted(schema, reply.deepCopy()).asObject();

        assertThat(new SchemaCheck(schema).problems(result)).isEmpty();
        JsonNode moved = result.path("unexpected");
        result.remove("unexpected");
        moved.forEachEntry((pointer, value) -> {
            JsonPointer place = JsonPointer.compile(pointer);
            if (result.at(place.head()) instanceof ArrayNode list) {
                list.insert(place.last().getMatchingIndex(), value);
            } else {
                result.at(place.head()).asObject().set(place.last().getMatchingProperty(), value);
            }
        });
        assertThat(result).isEqualTo(reply);
    }

    private static JsonNode fitted(JsonNode schema, JsonNode reply) {
        var check = new SchemaCheck(schema);
        List<SchemaProblem> problems = check.problems(reply);
        return problems.isEmpty() ? reply : new Unexpected(schema, null).moveFrom(reply, check, problems.get(0));
    }

    private static JsonNode schema(Random random, int depth) {
        ObjectNode schema = Json.object();
        switch (random.nextInt(depth == 0 ? 2 : 7)) {
            case 0 -> schema.put("type", "integer");
            case 1 -> schema.putArray("type").add("string").add("null");
            case 2 -> schema.put("type", "array").set("items", schema(random, depth - 1));
            case 3 -> schema.putArray("anyOf").add(schema(random, depth - 1)).add(schema(random, depth - 1));
            case 4 -> schema.put("type", "object").set("additionalProperties", schema(random, depth - 1));
            default -> {
                schema.put("type", "object")
                        .putObject("properties")
                        .set("a", schema(random, depth - 1))
                        .set("b", schema(random, depth - 1));
                schema.putArray("required").add(random.nextBoolean() ? "a" : "b");
            }
        }
        return schema;
    }

    private static JsonNode value(Random random, int depth) {
        return switch (random.nextInt(depth == 0 ? 3 : 8)) {
            case 0 -> json("1");
            case 1 -> json("'t'");
            case 2 -> json("null");
            case 3, 4 -> Json.array().add(value(random, depth - 1)).add(value(random, depth - 1));
            case 5 -> Json.object().set("a", value(random, depth - 1));
            default -> Json.object().set("a", value(random, depth - 1)).set("b", value(random, depth - 1));
        };
    }

    private static JsonNode json(String text) {
        return Json.MAPPER.readTree(text.replace('\'', '"'));
    }
}
