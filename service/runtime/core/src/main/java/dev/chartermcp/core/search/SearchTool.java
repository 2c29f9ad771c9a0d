package dev.chartermcp.core.search;

import static java.util.Objects.requireNonNull;

import dev.chartermcp.common.Json;
import dev.chartermcp.spi.contract.Tool;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The four tools that are listed in place of a large catalogue's own. Their words and shapes are in {@code tools.json}. */
public enum SearchTool {
    SEARCH("search_tools"),
    DESCRIBE("describe_tools"),
    CALL_READ("call_read_tool"),
    CALL_WRITE("call_write_tool");

    private static final List<SearchTool> ALL = List.of(values());
    private static final JsonNode FILE =
            Json.MAPPER.readTree(requireNonNull(SearchTool.class.getResourceAsStream("tools.json")));

    private final String toolName;

    SearchTool(String toolName) {
        this.toolName = toolName;
    }

    public static @Nullable SearchTool named(String toolName) {
        for (SearchTool tool : ALL) {
            if (tool.toolName.equals(toolName)) {
                return tool;
            }
        }
        return null;
    }

    /** Those that stand for {@code tools}. */
    public static List<SearchTool> listedFor(List<Tool> tools) {
        return tools.stream().allMatch(Tool::readOnly) ? List.of(SEARCH, DESCRIBE, CALL_READ) : ALL;
    }

    static SearchTool callerOf(Tool tool) {
        return tool.readOnly() ? CALL_READ : CALL_WRITE;
    }

    public String toolName() {
        return toolName;
    }

    /** What the server enforces of its own arguments and result, under the name that its calls are recorded by. */
    public Tool contract(String recordedAs) {
        ObjectNode entry = entry();
        ObjectNode contract = FILE.path("contract").asObject().deepCopy().put("name", recordedAs);
        contract.set("inputSchema", entry.withObjectProperty("inputSchema").put("additionalProperties", false));
        if (entry.has("outputSchema")) {
            contract.set("outputSchema", entry.get("outputSchema"));
        }
        return Json.MAPPER.treeToValue(contract, Tool.class);
    }

    /** A new copy of its entry in {@code tools/list}, without what depends on the catalogue. */
    ObjectNode entry() {
        ObjectNode entry = Json.object()
                .put("name", toolName)
                .setAll(FILE.path("tools").path(toolName).asObject().deepCopy());
        return entry.has("inputSchema")
                ? entry
                : entry.set("inputSchema", FILE.path("callSchema").deepCopy());
    }
}
