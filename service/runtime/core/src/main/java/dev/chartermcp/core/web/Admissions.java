package dev.chartermcp.core.web;

import dev.chartermcp.common.budget.Account;
import dev.chartermcp.common.budget.MemoryBudget;
import dev.chartermcp.common.budget.NoRoomException;
import dev.chartermcp.common.net.Ready;
import dev.chartermcp.core.auth.Challenges;
import dev.chartermcp.core.call.Admission;
import dev.chartermcp.core.catalogue.ServedCatalogue;
import dev.chartermcp.core.limits.OpenStreams;
import dev.chartermcp.core.limits.RateLimits;
import dev.chartermcp.core.request.IncomingRequest;
import dev.chartermcp.core.request.RequestRefusedException;
import dev.chartermcp.core.request.Tenants;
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

    /** Counts the message and opens its account until the answer is sent, or fails with a {@link RequestRefusedException}. */
    public Mono<Admission> admitMessage(Caller caller, IncomingRequest incoming, ServedCatalogue catalogue) {
        return Ready.then(
                limits.admitMessage(caller, catalogue.settings().limits()),
                () -> Mono.just(admissionOf(caller, incoming, catalogue, open(caller, incoming))));
    }

    /** The same for a route on which a message is one request, and calls no tool. */
    public Mono<Admission> admitRequest(Caller caller, IncomingRequest incoming, ServedCatalogue catalogue) {
        return admitMessage(caller, incoming, catalogue).delayUntil(admission -> admission.admit(null));
    }

    private Account open(Caller caller, IncomingRequest incoming) {
        try {
            Account account = memory.open(Tenants.of(caller));
            incoming.onceAnswered(account::close);
            return account;
        } catch (NoRoomException full) {
            throw RequestRefusedException.busy(
                    "SERVER_BUSY", "Other messages fill your share of the server's memory. Nothing was done.");
        }
    }

    private Admission admissionOf(Caller caller, IncomingRequest incoming, ServedCatalogue catalogue, Account account) {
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
            public RequestRefusedException lacks(Scope scope) {
                return challenges.insufficientScope(scope, incoming, catalogue);
            }

            @Override
            public <T> Flux<T> hold(Flux<T> stream) {
                return streams.hold(caller, stream);
            }
        };
    }
}
