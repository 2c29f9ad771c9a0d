package dev.chartermcp.codegen.scaffold;

import static dev.chartermcp.codegen.Imported.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SchemaRegistryConfig;
import com.networknt.schema.SpecificationVersion;
import dev.chartermcp.codegen.Imported;
import dev.chartermcp.common.Json;
import dev.chartermcp.common.schema.Coercion;
import dev.chartermcp.spi.contract.Catalogue;
import dev.chartermcp.spi.contract.Tool;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Imports seeded, tangled schemas, and asks a validator about the description as it was written. */
class RandomSchemasTest {
    private static final SchemaRegistry VALIDATOR = SchemaRegistry.withDefaultDialect(
            SpecificationVersion.DRAFT_2020_12,
            registry -> registry.schemaRegistryConfig(
                    SchemaRegistryConfig.builder().formatAssertionsEnabled(true).build()));

    private static final int SHAPES = 25;
    private static final List<String> LEAVES = """
            {type: string, format: date-time, example: yesterday}
            {type: string, format: uuid}
            {type: string, format: email, example: ann@example.com}
            {type: string, format: uri, default: here}
            {type: string, format: duration}
            {type: string, format: ipv6}
            {type: string, pattern: '^[0-9a-f]+$', minLength: 40, maxLength: 40}
            {type: string, enum: ['', a, a]}
            {type: [string, 'null'], maxLength: 2}
            {type: integer, exclusiveMaximum: 0}
            {type: integer, minimum: 7, multipleOf: 5}
            {type: integer, minimum: 1.5, example: 1}
            {type: number, exclusiveMinimum: 0, exclusiveMaximum: 1}
            {type: number, minimum: 0.3, maximum: 0.6, multipleOf: 0.25}
            {type: [boolean, array], items: {const: 3}}
            {allOf: [{type: string}, {minLength: 9}]}
            {type: array, items: {enum: [a, b, c]}, minItems: 3, uniqueItems: true}
            {type: array, items: {type: integer}, minItems: 2, uniqueItems: true}
            {type: object, additionalProperties: {type: boolean}, minProperties: 2}
            {required: [a], properties: {a: {type: string}, b: {type: integer}}, dependentRequired: {a: [b]}}
            """.lines().toList();

    @TempDir
    Path folder;

    private Random random;
    private int fields;

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4})
    void everyExampleIsValidAsWrittenAndAsListed(int seed) {
        random = new Random(seed);
        ObjectNode api = Json.object().put("openapi", "3.1.0");
        for (int i = 0; i < SHAPES; i++) {
            api.withObject("/components/schemas").set("S" + i, object(3, i));
            api.withObject("/paths").set("/s" + i, json("""
                    post:
                      operationId: s%d
                      requestBody: {required: true, content: &json {application/json: {schema: {required: [v], properties: {v: %s}}}}}
                      responses: {200: {content: *json}}
                    """.formatted(i, reference(i))));
        }

        List<Tool> tools = Imported.from(folder, api.toString()).catalogue().tools();

        assertThat(tools).hasSize(SHAPES);
        for (Tool tool : tools) {
            JsonNode example = tool.examples().get(0).arguments();
            JsonNode listed = tool.listings().get(Catalogue.NO_MODE).path("inputSchema");
            JsonNode written =
                    reference(Integer.parseInt(tool.name().substring(1))).set("components", api.get("components"));
            assertThat(VALIDATOR.getSchema(written).validate(example.get("v")))
                    .as("%s", example)
                    .isEmpty();
            assertThat(VALIDATOR.getSchema(listed).validate(example)).isEmpty();
            assertThat(listed.toString())
                    .doesNotContain("\"oneOf\"", "\"allOf\"", "\"$ref\"", "\"const\"", "\"null\"", "\"type\":[");
            assertThat(Coercion.apply(
                            tool.inputSchema(),
                            Json.object().put("v", example.get("v").toString())))
                    .isEqualTo(example);
        }
    }

    @Test
    void aWebOfCyclesAndAVastTreeStayWithinBounds() {
        ObjectNode api =
                json("{openapi: 3.1.0, paths: {/a: {put: {requestBody: {content: {application/json: {schema: %s}}}}}}}"
                                .formatted(Json.object()
                                        .set(
                                                "properties",
                                                Json.object()
                                                        .set("web", reference(0))
                                                        .set("tree", reference(100)))))
                        .asObject();
        for (int i = 0; i < 40; i++) {
            for (int j = 0; j < 40; j++) {
                api.withObject("/components/schemas/S" + i + "/properties").set("p" + j, reference(j));
            }
        }
        for (int i = 100; i < 125; i++) {
            api.withObject("/components/schemas/S" + i + "/properties")
                    .set("a", reference(i + 1))
                    .set("b", reference(i + 1));
        }
        api.withObject("/components/schemas/S125").put("type", "string");

        Imported imported = Imported.from(folder, api.toString());

        assertThat(imported.listed().at("/properties/web/properties")).hasSize(40);
        assertThat(imported.listed()
                        .at("/properties/tree/properties/a/properties/b/type")
                        .asString())
                .isEqualTo("object");
        assertThat(imported.draft().notes())
                .anyMatch(note -> note.contains("levels it stands as any JSON"))
                .anyMatch(note -> note.contains("passed on unchecked: S0, S1"));
    }

    /** What is required refers only to earlier shapes, so that a value exists. What is optional may refer to any. */
    private ObjectNode object(int depth, int shape) {
        ObjectNode object = Json.object().put("type", "object");
        for (int i = random.nextInt(3); i >= 0; i--) {
            String name = "f" + fields++;
            object.withArrayProperty("required").add(name);
            object.withObjectProperty("properties").set(name, schema(depth - 1, shape));
        }
        if (random.nextInt(4) == 0) {
            object.withObjectProperty("properties")
                    .set("back", reference(shape + random.nextInt(Math.min(3, SHAPES - shape))));
        }
        return object;
    }

    private JsonNode schema(int depth, int shape) {
        return switch (depth == 0 ? 0 : random.nextInt(9)) {
            case 1 -> object(depth, shape);
            case 2 -> Json.object().put("type", "array").set("items", schema(depth - 1, shape));
            case 3 ->
                Json.object()
                        .set("anyOf", Json.array().add(schema(depth - 1, shape)).add(schema(depth - 1, shape)));
            case 4 ->
                Json.object().set("oneOf", Json.array().add(object(1, shape)).add(object(1, shape)));
            case 5 ->
                object(1, shape).set("oneOf", Json.array().add(object(1, shape)).add(object(1, shape)));
            case 6 -> shape == 0 ? object(1, shape) : reference(random.nextInt(shape));
            default -> json(LEAVES.get(random.nextInt(LEAVES.size())));
        };
    }

    private static ObjectNode reference(int shape) {
        return Json.object().put("$ref", "#/components/schemas/S" + shape);
    }
}
