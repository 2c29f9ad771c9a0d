package dev.chartermcp.codegen.schema;

import dev.chartermcp.common.Json;
import dev.chartermcp.spi.contract.Marks;
import java.util.Map;
import java.util.stream.Stream;

/** What a read-only tool gains when its result holds an array that the server may cut short. */
public final class Paging {
    private Paging() {}

    /** The pageable arrays that the server can reach: those under object properties alone. */
    public static Stream<Schema> arraysIn(Schema output) {
        return output.marked(Marks.PAGEABLE)
                ? Stream.of(output)
                : output.properties().values().stream().flatMap(Paging::arraysIn);
    }

    public static Schema withOffset(Schema input) {
        Schema offset = typed("integer", input)
                .edit(keywords -> keywords.put("minimum", 0)
                        .put("description", "To continue a cut result: its truncated.nextOffset."));
        return input.withProperty(Marks.OFFSET_ARGUMENT, offset);
    }

    public static Schema withTruncated(Schema output) {
        Schema truncated = typed("object", output)
                .edit(keywords -> keywords.put("description", "Present if the result was cut short to fit."))
                .withProperty("omitted", typed("integer", output))
                .withProperty("nextOffset", typed("integer", output))
                .withProperty("hint", typed("string", output));
        return output.withProperty(Marks.TRUNCATED_FIELD, truncated);
    }

    private static Schema typed(String type, Schema owner) {
        return new Schema(owner.name(), owner.at(), Json.object().put("type", type), Map.of());
    }
}
