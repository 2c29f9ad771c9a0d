package dev.chartermcp.common.schema;

import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.chartermcp.common.Json;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class ShapeCheckTest {
    private static final SchemaRegistry VALIDATOR =
            SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12);
    private static final List<String> TYPES =
            List.of("object", "array", "string", "integer", "number", "boolean", "null");
    private static final List<String> NAMES = List.of("a", "b", "type");
    private static final List<String> SCALARS =
            List.of("1", "-7", "1.0", "2.5", "\"\"", "\"text\"", "\"text\\n\"", "\"\\ud83d\\ude00\"", "true", "null");

    private static final List<String> LIMITS = """
            "enum": [1, "text", null, []]
            "const": "text"
            "minimum": 1
            "maximum": 1.0
            "exclusiveMinimum": 1
            "exclusiveMaximum": 2.5
            "minLength": 2
            "maxLength": 1
            "minItems": 2
            "maxItems": 1
            "minProperties": 2
            "maxProperties": 1
            "uniqueItems": true
            "pattern": "^t.*t$"
            "dependentRequired": {"a": ["b"]}
            "format": "date", "contentEncoding": "base64", "contentMediaType": "application/json"
            """.lines().toList();

    private final Random random = new Random(1);

    @Test
    void neverAcceptsWhatTheValidatorRefuses() {
        int accepted = 0;
        int refused = 0;
        for (int i = 0; i < 1000; i++) {
            JsonNode schema = schema(3);
            var quick = new ShapeCheck(schema);
            var validator = VALIDATOR.getSchema(schema);
            for (int j = 0; j < 40; j++) {
                JsonNode value = value(3);
                boolean valid = validator.validate(value).isEmpty();
                assertThat(valid || !quick.surelyAccepts(value))
                        .as("%s against %s", value, schema)
                        .isTrue();
                accepted += quick.surelyAccepts(value) ? 1 : 0;
                refused += valid ? 0 : 1;
            }
        }
        assertThat(List.of(accepted, refused)).allMatch(count -> count > 2_000);
    }

    private JsonNode schema(int depth) {
        if (depth == 0) {
            return Json.MAPPER.valueToTree(random.nextBoolean());
        }
        ObjectNode schema = Json.object().put("x-secret", true);
        switch (random.nextInt(3)) {
            case 0 -> schema.put("type", oneOf(TYPES));
            case 1 -> schema.putArray("type").add(oneOf(TYPES.subList(0, 2))).add(oneOf(TYPES.subList(2, 7)));
            default -> {}
        }
        NAMES.stream()
                .filter(name -> random.nextBoolean())
                .forEach(name -> schema.withObjectProperty("properties").set(name, schema(depth - 1)));
        for (String keyword :
                List.of("items", "additionalProperties", "required", "anyOf", "not", "if", "then", "else")) {
            if (random.nextInt(keyword.matches("items|additionalProperties|required") ? 3 : 14) == 0) {
                schema.set(
                        keyword,
                        switch (keyword) {
                            case "required" -> Json.array().add(oneOf(NAMES));
                            case "anyOf" -> Json.array().add(schema(depth - 1)).add(schema(depth - 1));
                            default -> schema(depth - 1);
                        });
            }
        }
        return random.nextBoolean()
                ? schema
                : schema.setAll(Json.MAPPER.readTree("{" + oneOf(LIMITS) + "}").asObject());
    }

    private JsonNode value(int depth) {
        ObjectNode object = Json.object();
        NAMES.stream()
                .filter(name -> depth > 0 && random.nextBoolean())
                .forEach(name -> object.set(name, value(depth - 1)));
        return switch (random.nextInt(3)) {
            case 0 -> object;
            case 1 -> Json.array().addAll(object.values());
            default -> Json.MAPPER.readTree(oneOf(SCALARS));
        };
    }

    private String oneOf(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
