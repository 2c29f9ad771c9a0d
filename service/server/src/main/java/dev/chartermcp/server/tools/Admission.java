package dev.chartermcp.server.tools;

import dev.chartermcp.server.http.Denial;
import dev.chartermcp.spi.Scope;
import dev.chartermcp.spi.contract.Tool;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** What a transport asks of each request, beyond the tool's scope: rate limits over HTTP, a live key over stdio. */
public interface Admission {
    /** Fails with a {@link Denial} if the request may not run. {@code tool} is absent unless a known tool is called. */
    Mono<Void> admit(@Nullable Tool tool);

    /** The refusal for a caller who lacks {@code scope}. */
    default Denial lacks(Scope scope) {
        return Denial.lacks(scope);
    }

    /** Wraps a stream that stays open. */
    default <T> Flux<T> hold(Flux<T> stream) {
        return stream;
    }
}
