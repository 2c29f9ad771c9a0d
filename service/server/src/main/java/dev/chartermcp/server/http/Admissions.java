package dev.chartermcp.server.http;

import dev.chartermcp.server.limits.OpenStreams;
import dev.chartermcp.server.limits.RateLimits;
import dev.chartermcp.server.oauth.Challenges;
import dev.chartermcp.server.tools.Admission;
import dev.chartermcp.server.tools.ServedCatalogue;
import dev.chartermcp.spi.Caller;
import dev.chartermcp.spi.Scope;
import dev.chartermcp.spi.contract.Tool;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** What an authenticated HTTP request must still pass, on an MCP endpoint or any other route. */
@Component
public final class Admissions {
    private final RateLimits limits;
    private final OpenStreams streams;
    private final Challenges challenges;

    Admissions(RateLimits limits, OpenStreams streams, Challenges challenges) {
        this.challenges = challenges;
        this.limits = limits;
        this.streams = streams;
    }

    public Admission of(Caller caller, Visit visit, ServedCatalogue catalogue) {
        return new Admission() {
            @Override
            public Mono<Void> admit(@Nullable Tool tool) {
                return limits.admit(caller, catalogue.settings().limits(), tool);
            }

            @Override
            public Denial lacks(Scope scope) {
                return challenges.insufficientScope(scope, visit, catalogue);
            }

            @Override
            public <T> Flux<T> hold(Flux<T> stream) {
                return streams.hold(caller, stream);
            }
        };
    }
}
