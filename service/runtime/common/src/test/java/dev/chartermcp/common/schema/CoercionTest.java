package dev.chartermcp.common.schema;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.common.Json;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class CoercionTest {
    private static final JsonNode SCHEMA = json("""
            {"type": "object", "required": ["query"], "properties": {
              "query": {"type": "string"},
              "note": {"type": "string"},
              "cursor": {"type": "string", "minLength": 1},
              "depth": {"type": "string", "enum": ["quick", "deep"]},
              "strategy": {"type": ["string", "null"]},
              "limit": {"type": "integer"},
              "dryRun": {"type": "boolean"},
              "value": {},
              "steps": {"type": "array", "items": {"type": "object", "properties": {"at": {"type": "integer"}}}}}}
            """);

    @Test
    @DisplayName("quoted values become native at any depth")
    void quoted() {
        assertThat(coerced("""
                {"steps": "[{\\"at\\": \\"3\\"}]", "limit": " 5 ", "dryRun": "False", "query": "7", "value": "[1]"}
                """)).isEqualTo("""
                {"steps":[{"at":3}],"limit":5,"dryRun":false,"query":"7","value":"[1]"}""");
    }

    @Test
    @DisplayName("what is not the wanted value is left for validation")
    void unreadable() {
        assertThat(coerced("{\"limit\":\"five\"}")).isEqualTo("{\"limit\":\"five\"}");
        assertThat(coerced("{\"limit\":\"5 apples\"}")).isEqualTo("{\"limit\":\"5 apples\"}");
        assertThat(coerced("{\"limit\":5.5}")).isEqualTo("{\"limit\":\"5.5\"}");
        assertThat(coerced("{\"limit\":1e30}")).isEqualTo("{\"limit\":\"1E+30\"}");
        assertThat(coerced("{\"limit\":5.0}")).isEqualTo("{\"limit\":5}");
    }

    @Test
    @DisplayName("null and the empty string mean absent, unless the schema gives them a meaning")
    void absent() {
        assertThat(coerced("""
                {"query": null, "limit": null, "cursor": "", "depth": "", "note": "", "strategy": null, "value": null}
                """)).isEqualTo("""
                {"query":null,"note":"","strategy":null,"value":null}""");
    }

    @Property(seed = "1", tries = 200)
    void quotingTheNonStringsChangesNothing(@ForAll String query, @ForAll int limit, @ForAll List<Integer> places) {
        ObjectNode clean = Json.object().put("query", query).put("limit", limit);
        var steps = clean.putArray("steps");
        places.forEach(place -> steps.addObject().put("at", place));
        ObjectNode quoted = clean.deepCopy().put("limit", "" + limit).put("steps", steps.toString());

        assertThat(Coercion.apply(SCHEMA, quoted).toString()).isEqualTo(clean.toString());
    }

    private static String coerced(String arguments) {
        return Coercion.apply(SCHEMA, json(arguments)).toString();
    }

    private static JsonNode json(String text) {
        return Json.MAPPER.readTree(text);
    }
}
