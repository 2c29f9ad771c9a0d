package dev.chartermcp.core.call;

import dev.chartermcp.core.catalogue.ServedCatalogue;
import dev.chartermcp.mcp.McpService;
import dev.chartermcp.core.store.SigningKeys;
import dev.chartermcp.core.observe.EventLog;
import dev.chartermcp.core.request.Trace;
import dev.chartermcp.spi.Caller;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;

/** Gives a transport one caller's view of a catalogue. */
@Component
public final class McpServiceFactory {
    private final EventLog events;
    private final SigningKeys keys;

    McpServiceFactory(EventLog events, SigningKeys keys) {
        this.events = events;
        this.keys = keys;
    }

    /** {@code traces} is asked once for each request. */
    public McpService of(ServedCatalogue catalogue, Caller caller, Supplier<Trace> traces, Admission admission) {
        return new CallerMcpService(catalogue, caller, traces, admission, events, keys);
    }
}
