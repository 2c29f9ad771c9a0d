package dev.chartermcp.common;

import java.math.BigDecimal;
import tools.jackson.core.JsonGenerator;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueSerializer;

/** Writes a Unix time or a size as 1678886400, where Java would write 1.6788864E9. */
final class PlainDoubles extends ValueSerializer<Double> {
    @Override
    public void serialize(Double value, JsonGenerator json, SerializationContext context) {
        double size = Math.abs(value);
        if (size >= 1e7 && size < 1e21) {
            json.writeNumber(new BigDecimal(BigDecimal.valueOf(value).toPlainString()));
        } else {
            json.writeNumber(value);
        }
    }
}
