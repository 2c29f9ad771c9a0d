package dev.chartermcp.core.results;

import dev.chartermcp.common.Json;
import dev.chartermcp.spi.contract.Continuation;
import dev.chartermcp.spi.contract.Marks;
import dev.chartermcp.spi.contract.Tool;
import java.util.Objects;
import tools.jackson.databind.JsonNode;

/** What paging needs of a tool's contract, read once. */
record PagedTool(
        String name,
        boolean readOnly,
        boolean hasSchema,
        boolean isBound,
        JsonNode inputSchema,
        Shape shape,
        boolean takesOffset,
        String cursorArgument,
        String noticeField) {
    static PagedTool of(Tool tool) {
        JsonNode output = Objects.requireNonNullElseGet(tool.outputSchema(), Json::object);
        Shape shape = Shape.of(output);
        return new PagedTool(
                tool.name(),
                tool.readOnly(),
                tool.outputSchema() != null,
                tool.binding() != null,
                tool.inputSchema(),
                shape,
                tool.readOnly() && shape.declaresList(),
                Continuation.nameIn(tool.inputSchema(), Continuation.CURSOR),
                Continuation.nameIn(output, Marks.TRUNCATED_FIELD));
    }
}
