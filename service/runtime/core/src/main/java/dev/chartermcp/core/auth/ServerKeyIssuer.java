package dev.chartermcp.core.auth;

import dev.chartermcp.core.catalogue.ServedCatalogue;
import dev.chartermcp.core.request.RequestRefusedException;
import dev.chartermcp.core.request.Trace;
import dev.chartermcp.spi.Caller;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** Says whose a {@code chk_} key is. */
@Component
final class ServerKeyIssuer implements KeyIssuer {
    private final ServerKeys keys;
    private final UserCheck users;

    ServerKeyIssuer(ServerKeys keys, UserCheck users) {
        this.keys = keys;
        this.users = users;
    }

    @Override
    public boolean issued(String key, ServedCatalogue catalogue) {
        return key.startsWith(ServerKeys.PREFIX) && !catalogue.settings().backendChecksKeys();
    }

    @Override
    public Mono<Caller> owner(String key, ServedCatalogue catalogue, Trace trace) {
        return keys.find(key)
                .filter(kept -> kept.catalogue().equals(catalogue.name()))
                .filter(kept ->
                        (kept.organizationId() != null) == catalogue.contract().hasOrganizations())
                .map(ServerKey::owner)
                .switchIfEmpty(Mono.error(RequestRefusedException::invalidKey))
                .delayUntil(caller -> users.backendAcceptsUs(catalogue, trace));
    }
}
