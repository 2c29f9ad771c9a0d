package dev.chartermcp.server.http;

import dev.chartermcp.common.budget.Account;
import dev.chartermcp.common.budget.MemoryBudget;
import dev.chartermcp.common.budget.NoRoomException;
import dev.chartermcp.server.limits.OpenStreams;
import dev.chartermcp.server.limits.RateLimits;
import dev.chartermcp.server.limits.Tenants;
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

/** The one step between knowing who sent a request and reading its body, on an MCP endpoint or any other route. */
@Component
public final class Admissions {
    private final RateLimits limits;
    private final MemoryBudget memory;
    private final OpenStreams streams;
    private final Challenges challenges;

    Admissions(RateLimits limits, MemoryBudget memory, OpenStreams streams, Challenges challenges) {
        this.limits = limits;
        this.memory = memory;
        this.streams = streams;
        this.challenges = challenges;
    }

    /** Counts the message and opens its account until the answer is sent, or fails with a {@link Denial}. */
    Mono<Admission> admitMessage(Caller caller, Visit visit, ServedCatalogue catalogue) {
        return limits.admitMessage(caller, catalogue.settings().limits())
                .then(Mono.fromSupplier(() -> admissionOf(caller, visit, catalogue, open(caller, visit))));
    }

    /** The same for a route on which a message is one request, and calls no tool. */
    public Mono<Admission> admitRequest(Caller caller, Visit visit, ServedCatalogue catalogue) {
        return admitMessage(caller, visit, catalogue).delayUntil(admission -> admission.admit(null));
    }

    private Account open(Caller caller, Visit visit) {
        try {
            Account account = memory.open(Tenants.of(caller));
            visit.whenAnswered().doOnTerminate(account::close).onErrorComplete().subscribe();
            return account;
        } catch (NoRoomException full) {
            throw Denial.busy(
                    "SERVER_BUSY", "Other messages fill your share of the server's memory. Nothing was done.");
        }
    }

    private Admission admissionOf(Caller caller, Visit visit, ServedCatalogue catalogue, Account account) {
        return new Admission() {
            @Override
            public Account account() {
                return account;
            }

            @Override
            public Mono<Void> admit(@Nullable Tool tool) {
                return limits.admitRequest(caller, catalogue.settings().limits(), tool);
            }

            @Override
            public Mono<Void> admitBatchMember() {
                return limits.admitMessage(caller, catalogue.settings().limits());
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
