package dev.chartermcp.core.call;

import dev.chartermcp.core.catalogue.Catalogues;
import dev.chartermcp.core.catalogue.ServedCatalogue;
import dev.chartermcp.core.observe.EventLog;
import dev.chartermcp.core.request.Trace;
import dev.chartermcp.core.results.KeptResults;
import dev.chartermcp.core.store.SigningKeys;
import dev.chartermcp.mcp.McpService;
import dev.chartermcp.spi.Caller;
import java.util.function.Function;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;

/** Gives a transport one caller's view of a catalogue. */
@Component
public final class McpServiceFactory {
    private final Catalogues catalogues;
    private final Function<ServedCatalogue, ServedTools> preparation;
    private final EventLog events;
    private final SigningKeys keys;

    McpServiceFactory(Catalogues catalogues, ToolActions actions, KeptResults kept, EventLog events, SigningKeys keys) {
        this.events = events;
        this.keys = keys;
        this.catalogues = catalogues;
        preparation = catalogue -> new ServedTools(catalogue, kept, tool -> actions.of(tool, catalogue.contract()));
        catalogues.prepareEach(catalogue -> catalogue.derived(ServedTools.class, preparation));
    }

    /** {@code traces} is asked once for each request. */
    public McpService of(ServedCatalogue catalogue, Caller caller, Supplier<Trace> traces, Admission admission) {
        return new CallerMcpService(
                catalogue.derived(ServedTools.class, preparation), catalogues, caller, traces, admission, events, keys);
    }
}
