package dev.chartermcp.codegen.scaffold;

import dev.chartermcp.codegen.schema.Direction;
import dev.chartermcp.codegen.schema.Schema;
import dev.chartermcp.codegen.schema.Unions;
import dev.chartermcp.codegen.schema.Values;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A sample of a parameter or a form's field, which the backend gets as text and must read back as it was. */
final class TextSample {
    private TextSample() {}

    /** {@code sample}, or if that would be misread, another that fits {@code schema}. */
    static JsonNode from(JsonNode sample, Schema schema) {
        JsonNode plainer = readable(sample.deepCopy(), schema);
        return plainer.equals(sample)
                        || !Values.problems(Direction.strict(schema), plainer).isEmpty()
                ? sample
                : plainer;
    }

    private static JsonNode readable(JsonNode value, Schema schema) {
        if (!(value instanceof ObjectNode object)) {
            // Digits would fit both a number and a string.
            return Unions.choicesOf(schema).stream()
                    .filter(choice -> value.isNumber()
                            && choice.is("string")
                            && Unions.valuesOf(choice).isEmpty())
                    .findFirst()
                    .map(Sample::of)
                    .orElse(value);
        }
        // No style has a form for an empty object.
        for (Map.Entry<String, Schema> property : schema.properties().entrySet()) {
            JsonNode given = object.isEmpty() ? Sample.of(property.getValue()) : object.get(property.getKey());
            if (given != null) {
                object.set(property.getKey(), readable(given, property.getValue()));
            }
        }
        return object;
    }
}
