package dev.chartermcp.codegen.model;

import static dev.chartermcp.codegen.Imported.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.codegen.Workspace;
import dev.chartermcp.codegen.schema.Values;
import dev.chartermcp.common.Json;
import dev.chartermcp.common.schema.SchemaCheck;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Schemas of every width and depth, each with a value that fits it. */
class ToolEntryTest {
    private static final String TOOL = "library/tools/lend_book.json";

    @TempDir
    Path root;

    private record Sample(ObjectNode schema, JsonNode value) {}

    @Test
    void anEntryIsBoundedAndAllowsWhatTheWholeSchemaDoes() {
        Random random = new Random(20_000);
        Workspace library = Workspace.library(root);
        int shortened = 0;
        for (int round = 0; round < 20; round++) {
            Sample input = object(random, 5 << random.nextInt(9));
            Sample output = object(random, 5 << random.nextInt(9));
            ToolContract tool = with(library, input, output);
            ToolEntry entry = tool.entry("staff");
            ObjectNode listed = entry.toJson();

            assertThat(Json.MAPPER.writeValueAsBytes(listed).length)
                    .isEqualTo(Math.toIntExact(entry.bytes()))
                    .isLessThanOrEqualTo(ToolEntry.MAX_BYTES);
            assertThat(listed.at("/inputSchema/properties").propertyNames())
                    .containsAll(input.value().propertyNames());
            assertThat(new SchemaCheck(listed.get("inputSchema")).problems(input.value()))
                    .isEmpty();
            assertThat(new SchemaCheck(listed.get("outputSchema")).problems(output.value()))
                    .isEmpty();
            assertThat(listed.findParents("required"))
                    .allSatisfy(object -> assertThat(object.path("properties").propertyNames())
                            .containsAll(object.get("required")
                                    .valueStream()
                                    .map(JsonNode::asString)
                                    .toList()));
            shortened += entry.isWhole() ? 0 : 1;
        }
        assertThat(shortened).isBetween(10, 19);
    }

    @Test
    void whatIsNotListedIsNamedAndStillChecked() {
        ObjectNode inner = json("{type: object, required: [code], properties: {code: {type: integer}}}")
                .asObject();
        IntStream.range(0, 900)
                .forEach(i -> inner.withObjectProperty("properties").set("field" + i, json("{type: string}")));
        ObjectNode input = json("{type: object, properties: {}}").asObject();
        input.withObjectProperty("properties").set("form", inner.put("description", "The form."));
        ToolContract tool = with(
                Workspace.library(root),
                new Sample(input, Json.object()),
                new Sample(
                        json("{type: object, properties: {id: {type: string}}}").asObject(), null));

        JsonNode form = tool.listing("staff").at("/inputSchema/properties/form");
        assertThat(form.propertyNames()).containsExactlyInAnyOrder("type", "description");
        assertThat(form.path("description").asString())
                .startsWith("The form. Fields: code (required), field0, field1,")
                .endsWith("…");
        assertThat(tool.listing("staff").at("/outputSchema/properties").has("id"))
                .isTrue();
        assertThat(Values.problems(tool.enforcedInput(), json("{form: {code: 1, field899: 2}}")))
                .hasSize(1);
    }

    private static ToolContract with(Workspace library, Sample input, Sample output) {
        ObjectNode tool =
                library.json(TOOL).asObject().set("inputSchema", input.schema()).set("outputSchema", output.schema());
        tool.withObject("/examples/0").set("arguments", input.value());
        tool.set("waive", json("{size-budget: Any size, description: No words}"));
        return library.write(TOOL, tool.toString()).tool("lend_book");
    }

    private static Sample object(Random random, int parts) {
        ObjectNode schema = described(random, "object");
        ObjectNode value = Json.object();
        int count = Math.min(parts, 1 + random.nextInt(25));
        for (int i = 0; i < count; i++) {
            Sample field = any(random, parts / count);
            schema.withObjectProperty("properties").set("f" + i, field.schema());
            value.set("f" + i, field.value());
            if (random.nextInt(4) == 0) {
                schema.withArrayProperty("required").add("f" + i);
            }
        }
        if (random.nextInt(5) == 0) {
            schema.set("additionalProperties", json("{type: boolean}"));
        }
        return new Sample(schema, value);
    }

    private static Sample any(Random random, int parts) {
        if (parts <= 1) {
            ObjectNode text = described(random, "string");
            IntStream.range(0, random.nextInt(20) == 0 ? 60 : 0)
                    .forEach(i -> text.withArrayProperty("enum").add("v" + i));
            return new Sample(text, json("v59"));
        }
        Sample inner = object(random, parts - 1);
        return switch (random.nextInt(5)) {
            case 0 ->
                new Sample(
                        described(random, "array").set("items", inner.schema()),
                        Json.array().add(inner.value()));
            case 1 ->
                new Sample(
                        described(random, "object").set("additionalProperties", inner.schema()),
                        Json.object().set("key", inner.value()));
            case 2 ->
                new Sample(
                        Json.object()
                                .set(
                                        "anyOf",
                                        Json.array()
                                                .add(json("{type: integer}"))
                                                .add(inner.schema())),
                        inner.value());
            default -> inner;
        };
    }

    private static ObjectNode described(Random random, String type) {
        return Json.object()
                .put("type", type)
                .put(
                        "description",
                        List.of("Say \"é\". ", "🙂", "word ")
                                .get(random.nextInt(3))
                                .repeat(random.nextInt(90)));
    }
}
