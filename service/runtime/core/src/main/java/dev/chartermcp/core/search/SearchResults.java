package dev.chartermcp.core.search;

import static java.util.Objects.requireNonNull;

import dev.chartermcp.common.Json;
import dev.chartermcp.spi.ToolException;
import dev.chartermcp.spi.contract.Operation;
import dev.chartermcp.spi.contract.Tool;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The result of {@code search_tools}: enough of each tool to choose among them. */
public final class SearchResults {
    private static final int DEFAULT_LIMIT = SearchTool.SEARCH
            .entry()
            .at("/inputSchema/properties/limit/default")
            .intValue();
    private static final int MAX_DESCRIPTION = 200;

    private SearchResults() {}

    /** {@code arguments} have been checked against the tool's schema. */
    public static ObjectNode of(ObjectNode arguments, ToolIndex index, Predicate<Tool> inView, String mode) {
        String query = arguments.path("query").stringValue();
        if (query.isBlank()) {
            throw new ToolException("INVALID_ARGUMENTS", "query is empty.", "Say in a few words what you want to do.");
        }
        List<Tool> found = index.search(query, inView, arguments.path("limit").intValue(DEFAULT_LIMIT));
        ObjectNode result = Json.object();
        ArrayNode tools = result.putArray("tools");
        found.forEach(tool -> tools.add(summaryOf(tool, index.operationOf(tool), mode)));
        return found.isEmpty()
                ? result.put(
                        "hint", "No tool matches. Try other words for the action and the thing, or a toolset's name.")
                : result;
    }

    private static ObjectNode summaryOf(Tool tool, @Nullable Operation operation, String mode) {
        JsonNode entry = requireNonNull(tool.listings().get(mode));
        ObjectNode summary = Json.object()
                .put("name", tool.name())
                .put("description", Excerpt.of(entry.path("description").stringValue(""), MAX_DESCRIPTION))
                .put("toolset", tool.toolset());
        if (operation != null) {
            summary.put("operation", ToolText.routeOf(operation));
        }
        if (entry.at("/inputSchema/required") instanceof ArrayNode required) {
            summary.set("required", required.deepCopy());
        }
        return summary.put("callWith", SearchTool.callerOf(tool).toolName());
    }
}
