package dev.chartermcp.server.tools;

import dev.chartermcp.common.Json;
import dev.chartermcp.common.SchemaCheck;
import dev.chartermcp.common.SchemaProblem;
import dev.chartermcp.common.Schemas;
import dev.chartermcp.mcp.ToolResult;
import dev.chartermcp.server.backend.BackendErrors;
import dev.chartermcp.spi.contract.Marks;
import dev.chartermcp.spi.contract.Tool;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Makes a tool's result fit to show: nothing secret, nothing of another mode, true to its schema and under the cap. */
final class Results {
    private final Pruner withheld;
    private final @Nullable SchemaCheck check;
    private final Pager pager;

    Results(Tool tool, String mode) {
        JsonNode output = tool.outputSchema();
        JsonNode schema = output == null ? Json.object() : output;
        this.withheld = new Pruner(schema, property -> withheldIn(mode, property));
        this.check = output == null ? null : new SchemaCheck(output);
        this.pager = new Pager(tool.name(), schema);
    }

    /** Takes out of the arguments the offset that is this stage's business. */
    int takeOffset(ObjectNode arguments) {
        JsonNode offset = pager.pages() ? arguments.remove(Marks.OFFSET_ARGUMENT) : null;
        return offset == null ? 0 : offset.intValue(Integer.MAX_VALUE);
    }

    ToolResult present(JsonNode result, int offset) {
        if (check == null) {
            return new ToolResult.Content(blocksOf(result));
        }
        withheld.prune(result);
        List<SchemaProblem> problems = check.problems(result);
        if (!problems.isEmpty()) {
            String first = problems.get(0).message();
            throw BackendErrors.badReply("does not match the contract: " + first.substring(0, first.length() - 1));
        }
        return new ToolResult.Structured(pager.page((ObjectNode) result, offset));
    }

    /** A null where the contract expects a value or nothing is dropped, since clients validate results. */
    private static Pruner.Rule withheldIn(String mode, JsonNode property) {
        if (Pruner.isSecret(property) || Pruner.hiddenIn(mode, property)) {
            return Pruner.Rule.ALL;
        }
        return property.has("type") && !Schemas.allows(property, "null") ? Pruner.Rule.NULLS : Pruner.Rule.NOTHING;
    }

    /** A handler gives blocks; a backend's reply becomes one block of text. */
    private static List<JsonNode> blocksOf(JsonNode result) {
        boolean blocks = result.isArray()
                && !result.isEmpty()
                && result.valueStream().allMatch(block -> block.path("type").isString());
        return blocks
                ? result.valueStream().toList()
                : List.of(Json.object().put("type", "text").put("text", result.toString()));
    }
}
