package dev.chartermcp.core.call;

import dev.chartermcp.core.catalogue.Catalogues;
import dev.chartermcp.core.catalogue.ServedCatalogue;
import dev.chartermcp.core.observe.EventLog;
import dev.chartermcp.core.request.Narrowing;
import dev.chartermcp.core.request.RequestRefusedException;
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

    /**
     * {@code traces} is asked once for each request. It throws a {@link RequestRefusedException} if {@code narrowing} names
     * a toolset that is not served.
     */
    public McpService of(
            ServedCatalogue catalogue,
            Narrowing narrowing,
            Caller caller,
            Supplier<Trace> traces,
            Admission admission) {
        ServedTools served = catalogue.derived(ServedTools.class, preparation);
        return new CallerMcpService(
                ToolView.of(served, caller, narrowing),
                served.search(),
                null,
                catalogues,
                caller,
                traces,
                admission,
                events,
                keys);
    }

    /** A view without the search tools, in which every name is that of one of the catalogue's own. */
    public McpService inFull(ServedCatalogue catalogue, Caller caller, Supplier<Trace> traces, Admission admission) {
        ToolView whole = ToolView.of(catalogue.derived(ServedTools.class, preparation), caller, Narrowing.NONE);
        return new CallerMcpService(whole, null, null, catalogues, caller, traces, admission, events, keys);
    }
}
