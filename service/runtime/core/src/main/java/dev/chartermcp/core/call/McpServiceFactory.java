package dev.chartermcp.core.call;

import static java.util.Objects.requireNonNull;

import dev.chartermcp.core.catalogue.Catalogues;
import dev.chartermcp.core.catalogue.ServedCatalogue;
import dev.chartermcp.core.observe.EventLog;
import dev.chartermcp.core.request.Trace;
import dev.chartermcp.core.results.KeptResults;
import dev.chartermcp.core.store.SigningKeys;
import dev.chartermcp.mcp.McpService;
import dev.chartermcp.spi.Caller;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;

/** Gives a transport one caller's view of a catalogue. */
@Component
public final class McpServiceFactory {
    private final Map<String, ServedTools> tools = new HashMap<>();
    private final EventLog events;
    private final SigningKeys keys;

    McpServiceFactory(Catalogues catalogues, ToolActions actions, KeptResults kept, EventLog events, SigningKeys keys) {
        this.events = events;
        this.keys = keys;
        for (ServedCatalogue catalogue : catalogues.all()) {
            tools.put(
                    catalogue.name(), new ServedTools(catalogue, kept, tool -> actions.of(tool, catalogue.contract())));
        }
    }

    /** {@code traces} is asked once for each request. */
    public McpService of(ServedCatalogue catalogue, Caller caller, Supplier<Trace> traces, Admission admission) {
        return new CallerMcpService(
                requireNonNull(tools.get(catalogue.name())), caller, traces, admission, events, keys);
    }
}
