package dev.chartermcp.core.catalogue;

import dev.chartermcp.core.call.Arguments;
import dev.chartermcp.core.call.ServedTool;
import dev.chartermcp.core.call.CallerCheck;
import dev.chartermcp.core.call.Confirmation;
import dev.chartermcp.core.call.CredentialEchoes;
import dev.chartermcp.core.call.ToolAction;
import dev.chartermcp.core.call.Results;
import dev.chartermcp.core.call.PollHint;
import dev.chartermcp.core.call.FailedStart;
import static java.util.Objects.requireNonNull;

import dev.chartermcp.mcp.ServerIdentity;
import dev.chartermcp.mcp.ToolListing;
import dev.chartermcp.core.backend.Backend;
import dev.chartermcp.core.results.KeptResults;
import dev.chartermcp.core.results.Pager;
import dev.chartermcp.core.settings.CatalogueSettings;
import dev.chartermcp.spi.contract.Catalogue;
import dev.chartermcp.spi.contract.Features;
import dev.chartermcp.spi.contract.Tool;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A catalogue at run time. One map decides both what is listed and what can be called. */
public final class ServedCatalogue {
    private final CatalogueSettings settings;
    private final Backend backend;
    private final ServerIdentity identity;
    private final ToolListing listing;
    private final Map<String, ServedTool> tools = new HashMap<>();
    private final Map<String, ServedTool> permitted = new HashMap<>();
    private final Features features;

    ServedCatalogue(CatalogueSettings settings, Backend backend, KeptResults kept, Function<Tool, ToolAction> actions) {
        Catalogue contract = settings.contract();
        this.settings = settings;
        this.backend = backend;
        identity = new ServerIdentity(contract.name(), contract.title(), contract.version(), contract.instructions());
        listing = new ToolListing(settings.tools().stream()
                .map(tool -> requireNonNull(tool.listings().get(settings.mode())))
                .toList());
        features = Features.load(contract.name());
        for (Tool tool : settings.permitted()) {
            var callerCheck = new CallerCheck(tool, contract.overwriteIdentity());
            ToolAction action = CredentialEchoes.around(actions.apply(tool), settings.remote());
            var served = new ServedTool(
                    tool,
                    new Arguments(tool, settings.mode(), callerCheck.claims()),
                    callerCheck.around(Confirmation.around(
                            PollHint.around(FailedStart.around(action, tool, features.tasks()), tool, features.tasks()),
                            tool,
                            settings.mode())),
                    new Results(tool, settings.mode(), new Pager(tool, kept)));
            permitted.put(tool.name(), served);
        }
        for (Tool tool : settings.tools()) {
            ServedTool served = requireNonNull(permitted.get(tool.name()));
            tools.put(tool.name(), served);
            tool.aliases().forEach(alias -> tools.put(alias.name(), served));
        }
    }

    public String name() {
        return settings.name();
    }

    public Catalogue contract() {
        return settings.contract();
    }

    public CatalogueSettings settings() {
        return settings;
    }

    public Backend backend() {
        return backend;
    }

    ServerIdentity identity() {
        return identity;
    }

    ToolListing listing() {
        return listing;
    }

    /** A tool that is switched off is as unknown as one that never existed. */
    @Nullable
    ServedTool tool(String nameOrAlias) {
        return tools.get(nameOrAlias);
    }

    /** Also finds a tool that is neither enabled nor disabled, which only a task may run. */
    @Nullable
    ServedTool permitted(String name) {
        return permitted.get(name);
    }

    Features features() {
        return features;
    }

    List<String> toolNames() {
        return settings.tools().stream().map(Tool::name).toList();
    }
}
