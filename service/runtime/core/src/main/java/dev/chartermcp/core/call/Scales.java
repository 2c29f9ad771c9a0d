package dev.chartermcp.core.call;

import dev.chartermcp.spi.contract.Marks;
import java.math.BigDecimal;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Finds numbers that were written as fractions where the backend counts hundredths, and which it would take in silence. */
final class Scales {

    private Scales() {}

    static boolean areIn(JsonNode schema) {
        return schema.findValue(Marks.SCALE) != null;
    }

    /** A sentence for each. {@code value} must fit {@code schema}. */
    static Stream<String> mistakes(JsonNode schema, JsonNode value, String name) {
        if (value.isNumber() && schema.has(Marks.SCALE)) {
            BigDecimal scale = schema.get(Marks.SCALE).decimalValue();
            BigDecimal meant = value.decimalValue().multiply(scale);
            return meant.signum() > 0 && meant.compareTo(schema.path("maximum").decimalValue(BigDecimal.ZERO)) <= 0
                    ? Stream.of("%s counts %s to one: for %s, write %s.".formatted(name, scale, value, written(meant)))
                    : Stream.empty();
        }
        if (value.isArray()) {
            return value.valueStream().flatMap(item -> mistakes(schema.path("items"), item, name));
        }
        return value.propertyStream()
                .filter(field -> schema.path("properties").has(field.getKey()))
                .flatMap(field ->
                        mistakes(schema.path("properties").path(field.getKey()), field.getValue(), field.getKey()));
    }

    private static String written(BigDecimal number) {
        return number.compareTo(BigDecimal.ONE) < 0
                ? number.toString()
                : number.stripTrailingZeros().toPlainString();
    }
}
