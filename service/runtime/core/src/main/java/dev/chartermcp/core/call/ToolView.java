package dev.chartermcp.core.call;

import dev.chartermcp.common.Nearest;
import dev.chartermcp.core.request.Narrowing;
import dev.chartermcp.core.request.RequestRefusedException;
import dev.chartermcp.mcp.ToolListing;
import dev.chartermcp.spi.Caller;
import dev.chartermcp.spi.contract.Catalogue;
import dev.chartermcp.spi.contract.Tool;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * The enabled tools that are open to one caller, and that its connection has kept. It alone decides what is listed, found, suggested and called. It is a
 * filter over what was prepared for the catalogue, so each request makes its own and none is cached.
 *
 * @param toolsets absent if the connection has kept them all
 */
record ToolView(ServedTools served, Caller caller, @Nullable Set<String> toolsets, boolean readOnly) {
    private static final int MAX_NAMES_LENGTH = 1_000;

    /** It throws a {@link RequestRefusedException} for a toolset that is unknown, or as good as unknown for being off or closed. */
    static ToolView of(ServedTools served, Caller caller, Narrowing narrowing) {
        Set<String> kept = null;
        List<Catalogue.Toolset> open = narrowing.toolsets().isEmpty() ? List.of() : served.toolsetsOpenTo(caller);
        for (Set<String> names : narrowing.toolsets()) {
            Set<String> named = new HashSet<>();
            names.forEach(name -> named.addAll(toolsetsCalled(name, open)));
            if (kept != null) {
                named.retainAll(kept);
            }
            kept = named;
        }
        return new ToolView(served, caller, kept, narrowing.readOnly());
    }

    /** A tool that is out of view is as unknown as one that never existed. */
    @Nullable
    ServedTool named(String nameOrAlias) {
        ServedTool tool = served.named(nameOrAlias);
        return tool != null && keeps(tool.contract()) ? tool : null;
    }

    /** For a task, which may follow its work with the tools of other toolsets, as it may with those not enabled. */
    @Nullable
    ServedTool permitted(String name) {
        ServedTool tool = served.permitted(name);
        return tool != null && allows(tool.contract()) ? tool : null;
    }

    /** Whether one of the enabled tools is in view. */
    boolean keeps(Tool tool) {
        return allows(tool) && (toolsets == null || toolsets.contains(tool.toolset()));
    }

    /** In listing order. */
    List<Tool> tools() {
        return enabled().stream().filter(this::keeps).toList();
    }

    List<String> names() {
        return tools().stream().map(Tool::name).toList();
    }

    /** Every tool's own entry. */
    ToolListing listing() {
        return toolsets == null && !readOnly && !served.hasRequirements()
                ? served.listing()
                : served.listing().only(position -> keeps(enabled().get(position)));
    }

    /** Whether a name is unknown to this caller only for want of a claim. */
    boolean isClosed(String nameOrAlias) {
        ServedTool tool = served.named(nameOrAlias);
        return tool != null && !tool.contract().isOpenTo(caller);
    }

    private boolean allows(Tool tool) {
        return (!readOnly || tool.readOnly()) && tool.isOpenTo(caller);
    }

    private List<Tool> enabled() {
        return served.catalogue().settings().tools();
    }

    /** {@code all} and {@code default} mean what they do in the settings, unless a toolset has that name. */
    private static List<String> toolsetsCalled(String name, List<Catalogue.Toolset> open) {
        List<String> known = open.stream().map(Catalogue.Toolset::name).toList();
        if (known.contains(name)) {
            return List.of(name);
        }
        List<String> alike = known.stream()
                .filter(own -> own.replace('-', '_').equals(name.replace('-', '_')))
                .toList();
        if (alike.size() == 1) {
            return alike;
        }
        return switch (name) {
            case "all" -> known;
            case "default" ->
                open.stream()
                        .filter(toolset -> !toolset.optIn())
                        .map(Catalogue.Toolset::name)
                        .toList();
            default ->
                throw Narrowing.invalid("There is no toolset \"%s\". %s The toolsets are: %s."
                        .formatted(
                                name,
                                Nearest.didYouMean(name, known),
                                StringUtils.abbreviate(String.join(", ", known), MAX_NAMES_LENGTH)));
        };
    }
}
