package dev.chartermcp.server.auth;

import dev.chartermcp.server.http.Denial;
import dev.chartermcp.server.observe.Trace;
import dev.chartermcp.server.tools.ServedCatalogue;
import dev.chartermcp.spi.Caller;
import reactor.core.publisher.Mono;

/** Whoever can say whose a key is: a backend, or this server's own store. */
public interface KeyIssuer {
    /** Whether the key has the form of this issuer's keys for the catalogue. */
    boolean issued(String key, ServedCatalogue catalogue);

    /** The key's owner, or a {@link Denial}. */
    Mono<Caller> owner(String key, ServedCatalogue catalogue, Trace trace);
}
