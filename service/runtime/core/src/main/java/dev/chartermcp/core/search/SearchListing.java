package dev.chartermcp.core.search;

import static java.util.Objects.requireNonNull;

import dev.chartermcp.spi.contract.Catalogue;
import dev.chartermcp.spi.contract.Tool;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The entries of {@code tools/list} that stand for some tools. They tell of those tools alone. */
public final class SearchListing {
    /** What some clients allow. */
    private static final int MAX_DESCRIPTION = 1_024;

    private static final int MAX_TITLE = 80;

    private SearchListing() {}

    public static List<JsonNode> of(Catalogue catalogue, List<Tool> tools, String mode) {
        return SearchTool.listedFor(tools).stream()
                .<JsonNode>map(tool -> entryOf(tool, catalogue, tools, mode))
                .toList();
    }

    private static ObjectNode entryOf(SearchTool tool, Catalogue catalogue, List<Tool> tools, String mode) {
        ObjectNode entry = tool.entry();
        String description = entry.path("description").stringValue();
        String title = Excerpt.of(catalogue.title(), MAX_TITLE);
        if (tool == SearchTool.SEARCH) {
            description += " %s has %d %s".formatted(title, tools.size(), tools.size() == 1 ? "tool" : "tools");
            description += toolsets(catalogue, tools, MAX_DESCRIPTION - description.length() - 1) + ".";
        } else {
            description += " For " + title + ".";
        }
        // A caller is as safe as the least safe tool that it is meant for.
        List<JsonNode> hints = tools.stream()
                .filter(own -> SearchTool.callerOf(own) == tool)
                .map(own -> requireNonNull(own.listings().get(mode)).path("annotations"))
                .toList();
        boolean writes = tool == SearchTool.CALL_WRITE;
        entry.putObject("annotations")
                .put("readOnlyHint", !writes)
                .put("destructiveHint", writes && any(hints, "destructiveHint", true))
                .put("idempotentHint", !writes || !any(hints, "idempotentHint", false))
                .put("openWorldHint", any(hints, "openWorldHint", true));
        return entry.put("description", description);
    }

    /** The protocol's default for each hint is its less safe value. */
    private static boolean any(List<JsonNode> annotations, String hint, boolean lessSafe) {
        return annotations.stream().anyMatch(hints -> hints.path(hint).booleanValue(lessSafe) == lessSafe);
    }

    /** With their descriptions if those fit, and otherwise as many names as do. */
    private static String toolsets(Catalogue catalogue, List<Tool> tools, int room) {
        Set<String> inUse = tools.stream().map(Tool::toolset).collect(Collectors.toSet());
        List<Catalogue.Toolset> toolsets = catalogue.toolsets().stream()
                .filter(toolset -> inUse.contains(toolset.name()))
                .toList();
        if (toolsets.isEmpty()) {
            return "";
        }
        String described =
                toolsets.stream().map(SearchListing::described).collect(Collectors.joining(", ", ", for: ", ""));
        if (described.length() <= room) {
            return described;
        }
        var names = new StringBuilder(", for: " + toolsets.get(0).name());
        for (int i = 1; i < toolsets.size(); i++) {
            String next = ", " + toolsets.get(i).name();
            String rest = " and %d more".formatted(toolsets.size() - i);
            if (names.length() + next.length() + rest.length() > room) {
                return names + rest;
            }
            names.append(next);
        }
        return names.toString();
    }

    private static String described(Catalogue.Toolset toolset) {
        String description = StringUtils.stripEnd(toolset.description(), ". ");
        return Words.of(description).equals(Words.of(toolset.name()))
                ? toolset.name()
                : toolset.name() + " (" + description + ")";
    }
}
