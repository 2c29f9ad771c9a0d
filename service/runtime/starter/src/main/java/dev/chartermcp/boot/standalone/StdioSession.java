package dev.chartermcp.boot.standalone;

import static java.util.Objects.requireNonNull;

import dev.chartermcp.common.budget.Account;
import dev.chartermcp.common.budget.MemoryBudget;
import dev.chartermcp.core.auth.ClientKeys;
import dev.chartermcp.core.auth.DevKey;
import dev.chartermcp.core.call.Admission;
import dev.chartermcp.core.call.McpServiceFactory;
import dev.chartermcp.core.catalogue.Catalogues;
import dev.chartermcp.core.catalogue.ServedCatalogue;
import dev.chartermcp.core.request.Narrowing;
import dev.chartermcp.core.request.Tenants;
import dev.chartermcp.core.request.Trace;
import dev.chartermcp.core.settings.GivenClaims;
import dev.chartermcp.core.settings.StdioSettings;
import dev.chartermcp.mcp.stdio.Stdio;
import dev.chartermcp.spi.Caller;
import dev.chartermcp.spi.Scope;
import dev.chartermcp.spi.contract.Tool;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/** Serves the one client that started this process. It is not rate limited, having no one to crowd out. */
final class StdioSession {
    private final Catalogues catalogues;
    private final McpServiceFactory services;
    private final ClientKeys keys;
    private final MemoryBudget memory;

    StdioSession(Catalogues catalogues, McpServiceFactory services, ClientKeys keys, MemoryBudget memory) {
        this.catalogues = catalogues;
        this.services = services;
        this.keys = keys;
        this.memory = memory;
    }

    /** Returns when the input has ended and the last request is answered. */
    void serve(StdioSettings settings, InputStream in, OutputStream out) throws IOException {

        Mono<Caller> caller = Mono.defer(() -> identify(settings, catalogues.first()))
                .map(user -> GivenClaims.addedTo(user, settings.catalogue().localClaims()))
                .map(settings.catalogue().userClaims()::addedTo)
                .map(Caller::asLocal);
        Caller first = requireNonNull(caller.block());
        new Stdio(() -> {
                    Trace trace = Trace.start();
                    return services.of(
                            catalogues.first(),
                            Narrowing.NONE,
                            first,
                            () -> trace,
                            new StillValid(caller, memory.open(Tenants.of(first))));
                })
                .serve(in, out);
    }

    /** The caller is asked for again with each request, so that revoking the key ends the session's access. */
    private record StillValid(Mono<Caller> caller, Account account) implements Admission {
        @Override
        public Mono<Void> admit(@Nullable Tool tool) {
            return caller.then();
        }
    }

    private Mono<Caller> identify(StdioSettings settings, ServedCatalogue catalogue) {
        if (settings.key() != null) {
            return keys.owner(settings.key().value(), catalogue, Trace.start());
        }
        return Mono.just(
                settings.userId() == null
                        ? DevKey.caller(catalogue)
                        : Caller.user(catalogue.name(), settings.userId(), Scope.ALL));
    }
}
