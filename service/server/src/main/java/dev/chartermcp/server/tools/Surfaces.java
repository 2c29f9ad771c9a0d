package dev.chartermcp.server.tools;

import dev.chartermcp.mcp.Surface;
import dev.chartermcp.server.keys.SigningKeys;
import dev.chartermcp.server.observe.Events;
import dev.chartermcp.server.observe.Trace;
import dev.chartermcp.spi.Caller;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;

/** Gives a transport one caller's view of a catalogue. */
@Component
public final class Surfaces {
    private final Events events;
    private final SigningKeys keys;

    Surfaces(Events events, SigningKeys keys) {
        this.events = events;
        this.keys = keys;
    }

    /** {@code traces} is asked once for each request. */
    public Surface of(ServedCatalogue catalogue, Caller caller, Supplier<Trace> traces, Admission admission) {
        return new CallerSurface(catalogue, caller, traces, admission, events, keys);
    }
}
