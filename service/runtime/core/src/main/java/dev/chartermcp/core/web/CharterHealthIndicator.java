package dev.chartermcp.core.web;

import static java.util.Objects.requireNonNull;

import dev.chartermcp.common.Json;
import dev.chartermcp.core.backend.BackendRequest;
import dev.chartermcp.core.backend.Sender;
import dev.chartermcp.core.catalogue.Catalogues;
import dev.chartermcp.core.catalogue.ServedCatalogue;
import dev.chartermcp.core.observe.AuditTrail;
import dev.chartermcp.core.request.Trace;
import dev.chartermcp.spi.contract.BackendContract;
import dev.chartermcp.spi.contract.ErrorShape;
import dev.chartermcp.spi.contract.Operation;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.ReactiveHealthIndicator;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Up while every backend answers and the audit has room. The details are {@code audit} and {@code backends}. */
public final class CharterHealthIndicator implements ReactiveHealthIndicator {
    private static final Operation ROOT =
            new Operation("root", "GET", "/", List.of(), null, List.of(), List.of(), List.of());
    private static final Duration TIMEOUT = Duration.ofSeconds(3);

    /** A health route needs no credential, so it must not be a way to flood a backend. */
    private static final Duration ANSWER_KEPT_FOR = Duration.ofSeconds(1);

    private final Map<String, Mono<Boolean>> backends = new LinkedHashMap<>();
    private final AuditTrail audit;

    public CharterHealthIndicator(Catalogues catalogues, AuditTrail audit) {
        this.audit = audit;
        catalogues.all().stream()
                .map(ServedCatalogue::name)
                .forEach(name -> backends.put(
                        name,
                        Mono.defer(() -> isUp(catalogues.named(name).orElseThrow()))
                                .cache(ANSWER_KEPT_FOR)));
    }

    @Override
    public Mono<Health> health() {
        return health(backends.keySet());
    }

    /** The same for some of the served catalogues. */
    public Mono<Health> health(Set<String> catalogues) {
        return Flux.fromIterable(catalogues)
                .flatMap(name -> requireNonNull(backends.get(name)).map(up -> Map.entry(name, up ? "ok" : "down")))
                .collectMap(Map.Entry::getKey, Map.Entry::getValue, TreeMap::new)
                .map(states -> {
                    boolean stalled = audit.isStalled();
                    return (stalled || states.containsValue("down") ? Health.down() : Health.up())
                            .withDetail("audit", stalled ? "stalled" : "ok")
                            .withDetail("backends", states)
                            .build();
                });
    }

    /** A backend that refuses our credential is of no use, nor is one that has none of our routes. */
    private static Mono<Boolean> isUp(ServedCatalogue catalogue) {
        BackendContract contract = catalogue.contract().backend();
        boolean hasCredential = !catalogue.settings().actAs().usesUsersCredential();
        // Where the server issues the keys, no user is admitted while this read fails.
        boolean mustSucceed = hasCredential && !contract.issuesKeys() && contract.healthOperation() != null;
        boolean refusalIsOutage = hasCredential
                && (contract.healthOperation() != null
                        || contract.errors().unauthorized() == ErrorShape.Unauthorized.OUTAGE);
        BackendRequest request = BackendRequest.of(
                contract.healthOperation() == null ? ROOT : contract.operation(contract.healthOperation()), null);
        return Mono.defer(() -> catalogue.backend().exchange(request, Sender.server(Trace.start())))
                .flatMap(reply -> reply.status() == 404 && contract.healthOperation() != null
                        ? hasKeyCheck(catalogue)
                        : Mono.just(
                                mustSucceed
                                        ? reply.succeeded()
                                        : reply.status() < 500 && !(refusalIsOutage && reply.status() == 401)))
                .timeout(TIMEOUT)
                .onErrorReturn(false);
    }

    /** The health route is optional where this one, which every caller needs, is there. It is asked about no key. */
    private static Mono<Boolean> hasKeyCheck(ServedCatalogue catalogue) {
        BackendContract contract = catalogue.contract().backend();
        if (contract.keys() == null || !catalogue.settings().backendChecksKeys()) {
            return Mono.just(false);
        }
        BackendRequest request =
                BackendRequest.of(contract.operation(contract.keys().operation()), Json.object());
        return catalogue
                .backend()
                .exchange(request, Sender.server(Trace.start()))
                .map(reply -> reply.status() != 404 && reply.status() != 405 && reply.status() < 502);
    }
}
