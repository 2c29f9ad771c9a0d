package dev.chartermcp.core.call;

import static java.util.Objects.requireNonNull;

import dev.chartermcp.common.Json;
import dev.chartermcp.common.budget.Account;
import dev.chartermcp.core.results.KeptResults;
import dev.chartermcp.core.results.Pager;
import dev.chartermcp.core.search.Descriptions;
import dev.chartermcp.core.search.SearchListing;
import dev.chartermcp.core.search.SearchResults;
import dev.chartermcp.core.search.SearchTool;
import dev.chartermcp.core.search.ToolIndex;
import dev.chartermcp.core.settings.CatalogueSettings;
import dev.chartermcp.mcp.ToolListing;
import dev.chartermcp.spi.contract.Tool;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Serves the four tools that stand in {@code tools/list} for all of one version of a catalogue. */
final class SearchTools {
    private final CatalogueSettings settings;
    private final Lazy<ToolIndex> index;
    private final Map<SearchTool, Prepared> prepared = new EnumMap<>(SearchTool.class);

    /** The call to make. {@code builtIn} answers it, or if that is absent the catalogue's tool {@code name}. */
    record Target(
            String name, ObjectNode arguments, @Nullable ServedTool builtIn) {}

    private record Prepared(Tool contract, Pager pager, Arguments arguments, Results results) {}

    SearchTools(CatalogueSettings settings, KeptResults kept) {
        this.settings = settings;
        index = new Lazy<>(() -> new ToolIndex(settings.tools(), settings.mode(), settings.contract()));
        for (SearchTool tool : SearchTool.values()) {
            // The audit trail and the meters must tell it from a tool of the catalogue's that has its name.
            boolean taken = settings.tools().stream().anyMatch(own -> own.name().equals(tool.toolName()));
            Tool contract = tool.contract((taken ? "charter." : "") + tool.toolName());
            prepared.put(
                    tool,
                    new Prepared(
                            contract,
                            new Pager(contract, kept),
                            new Arguments(contract, settings.mode(), Set.of()),
                            new Results(contract, null, settings.mode())));
        }
    }

    static List<String> namesIn(ToolView view) {
        return SearchTool.listedFor(view.tools()).stream()
                .map(SearchTool::toolName)
                .toList();
    }

    ToolListing listing(ToolView view) {
        return new ToolListing(SearchListing.of(settings.contract(), view.tools(), settings.mode()));
    }

    /** Absent unless {@code name} is that of one of the four that the view lists. */
    @Nullable
    Target targetOf(String name, ObjectNode arguments, ToolView view, Account account) {
        SearchTool tool = SearchTool.named(name);
        if (tool == null || !SearchTool.listedFor(view.tools()).contains(tool)) {
            return null;
        }
        return switch (tool) {
            case SEARCH -> answered(tool, arguments, checked -> search(checked, view));
            case DESCRIBE ->
                answered(tool, Descriptions.withNamesAsAList(arguments), checked -> describe(checked, view));
            case CALL_READ, CALL_WRITE -> forwarded(tool, arguments, view, account);
        };
    }

    private JsonNode search(ObjectNode arguments, ToolView view) {
        return SearchResults.of(arguments, index.get(), view::keeps, settings.mode());
    }

    private JsonNode describe(ObjectNode arguments, ToolView view) {
        return Descriptions.of(arguments, view.tools(), settings.mode());
    }

    private Target forwarded(SearchTool caller, ObjectNode arguments, ToolView view, Account account) {
        try {
            var call = ForwardedCall.of(caller, arguments, prepared(caller).arguments(), view, account);
            return new Target(call.name(), call.arguments(), null);
        } catch (RuntimeException refused) {
            // As the caller's own failure, it is audited and explained like any tool's.
            Prepared parts = prepared(caller);
            Lazy<ServedTool.Stages> failing = new Lazy<>(() -> {
                throw refused;
            });
            return new Target(
                    caller.toolName(),
                    Json.object(),
                    new ServedTool(parts.contract(), parts.pager(), failing, /* cutsToFit= */ true));
        }
    }

    /** Its stages are never ready, so it runs off the event loop, where it may also wait for the index to be built. */
    private Target answered(SearchTool tool, ObjectNode arguments, Function<ObjectNode, JsonNode> answer) {
        Prepared parts = prepared(tool);
        var stages = new Lazy<>(() -> new ServedTool.Stages(
                parts.arguments(), (checked, context) -> Mono.just(answer.apply(checked)), parts.results()));
        return new Target(
                tool.toolName(),
                arguments,
                new ServedTool(parts.contract(), parts.pager(), stages, /* cutsToFit= */ true));
    }

    private Prepared prepared(SearchTool tool) {
        return requireNonNull(prepared.get(tool));
    }
}
