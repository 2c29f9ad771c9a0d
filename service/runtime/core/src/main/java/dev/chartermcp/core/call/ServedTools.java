package dev.chartermcp.core.call;

import static java.util.Objects.requireNonNull;

import dev.chartermcp.core.catalogue.ServedCatalogue;
import dev.chartermcp.core.results.KeptResults;
import dev.chartermcp.core.results.Pager;
import dev.chartermcp.core.settings.CatalogueSettings;
import dev.chartermcp.mcp.ServerIdentity;
import dev.chartermcp.mcp.ToolListing;
import dev.chartermcp.spi.Caller;
import dev.chartermcp.spi.contract.Catalogue;
import dev.chartermcp.spi.contract.Features;
import dev.chartermcp.spi.contract.Tool;
import dev.chartermcp.spi.contract.View;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One catalogue's tools, prepared for calling. One map decides both what is listed and what can be called. */
final class ServedTools {
    private final ServedCatalogue catalogue;
    private final ServerIdentity identity;
    private final ToolListing listing;
    private final boolean hasRequirements;
    private final @Nullable SearchTools search;
    private final Map<String, ServedTool> tools = new HashMap<>();
    private final Map<String, ServedTool> permitted = new HashMap<>();

    ServedTools(ServedCatalogue catalogue, KeptResults kept, Function<Tool, ToolAction> actions) {
        this.catalogue = catalogue;
        Catalogue contract = catalogue.contract();
        CatalogueSettings settings = catalogue.settings();
        identity = new ServerIdentity(contract.name(), contract.title(), contract.version(), contract.instructions());
        listing = new ToolListing(settings.tools().stream()
                .map(tool -> requireNonNull(tool.listings().get(settings.mode())))
                .map(entry -> View.linked(entry, contract.features().views()))
                .toList());

        hasRequirements =
                settings.tools().stream().anyMatch(tool -> !tool.requires().isEmpty());
        search = settings.listing() == Catalogue.Listing.SEARCH ? new SearchTools(settings, kept) : null;

        for (Tool tool : settings.permitted()) {
            var pager = new Pager(tool, kept);
            var stages = new Lazy<>(() -> stagesOf(tool, actions.apply(tool)));
            // Hundreds of bound tools would slow the start, but a missing handler must stop it.
            if (tool.binding() == null) {
                stages.get();
            }
            permitted.put(tool.name(), new ServedTool(tool, pager, stages, /* cutsToFit= */ true));
        }
        for (Tool tool : settings.tools()) {
            ServedTool served = requireNonNull(permitted.get(tool.name()));
            tools.put(tool.name(), served);
            tool.aliases().forEach(alias -> tools.put(alias.name(), served));
        }
    }

    ServedCatalogue catalogue() {
        return catalogue;
    }

    ServerIdentity identity() {
        return identity;
    }

    ToolListing listing() {
        return listing;
    }

    /** A tool that is switched off is as unknown as one that never existed. */
    @Nullable
    ServedTool named(String nameOrAlias) {
        return tools.get(nameOrAlias);
    }

    /** Also finds a tool that is neither enabled nor disabled, which only a task may run. */
    @Nullable
    ServedTool permitted(String name) {
        return permitted.get(name);
    }

    /** Those that have an enabled tool which is open to the caller. */
    List<Catalogue.Toolset> toolsetsOpenTo(Caller caller) {
        Set<String> inUse = catalogue.settings().tools().stream()
                .filter(tool -> tool.isOpenTo(caller))
                .map(Tool::toolset)
                .collect(Collectors.toSet());
        return catalogue.contract().toolsets().stream()
                .filter(toolset -> inUse.contains(toolset.name()))
                .toList();
    }

    /** Whether callers may differ in which of the enabled tools they have. */
    boolean hasRequirements() {
        return hasRequirements;
    }

    /** Absent if the tools are listed in full. */
    @Nullable
    SearchTools search() {
        return search;
    }

    private ServedTool.Stages stagesOf(Tool tool, ToolAction own) {
        CatalogueSettings settings = catalogue.settings();
        List<Features.Task> tasks = catalogue.contract().features().tasks();
        var callerCheck = new CallerCheck(tool, catalogue.contract().overwriteIdentity());
        ToolAction action = CredentialEchoes.around(own, settings.remote());
        return new ServedTool.Stages(
                new Arguments(tool, settings.mode(), callerCheck.claims()),
                callerCheck.around(Confirmation.around(
                        PollHint.around(FailedStart.around(action, tool, tasks), tool, tasks), tool, settings.mode())),
                new Results(
                        tool,
                        tool.binding() == null
                                ? null
                                : catalogue
                                        .contract()
                                        .backend()
                                        .operation(tool.binding().operationId()),
                        settings.mode()));
    }
}
