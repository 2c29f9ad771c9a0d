package dev.chartermcp.core.search;

import dev.chartermcp.common.Nearest;
import dev.chartermcp.spi.ToolException;
import dev.chartermcp.spi.contract.Tool;
import java.util.List;

/** What a model is told of a name that none of its tools has. A hidden tool's name is treated like any other. */
public final class UnknownNames {
    private static final int SUGGESTIONS = 3;

    private UnknownNames() {}

    public static ToolException failure(String name, List<Tool> tools) {
        return failure(explanation(name, tools));
    }

    static ToolException failure(String explanation) {
        return new ToolException(
                "UNKNOWN_TOOL",
                explanation,
                "Nothing was sent. Find the name with " + SearchTool.SEARCH.toolName() + ".");
    }

    static String explanation(String name, List<Tool> tools) {
        if (SearchTool.listedFor(tools).stream()
                .anyMatch(listed -> listed.toolName().equals(name))) {
            return name + " is in the list of tools. Call it directly.";
        }
        List<String> nearest = Nearest.to(name, tools.stream().map(Tool::name).toList(), SUGGESTIONS);
        return "There is no tool \"%s\".%s"
                .formatted(name, nearest.isEmpty() ? "" : " The nearest are: " + String.join(", ", nearest) + ".");
    }
}
