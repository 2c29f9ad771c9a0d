package dev.chartermcp.core.auth;

import dev.chartermcp.core.catalogue.ServedCatalogue;
import dev.chartermcp.core.request.Trace;
import dev.chartermcp.spi.Caller;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** Lets a sign-in rest on a key that start-up prints. Its owner is {@link Caller#local}, and so is served only on this machine. */
@Component
final class LocalKeyIssuer implements KeyIssuer {

    private final LocalKey localKey;

    LocalKeyIssuer(LocalKey localKey) {
        this.localKey = localKey;
    }

    @Override
    public boolean issued(String key, ServedCatalogue catalogue) {
        return localKey.recognises(key, catalogue)
                || (key.equals(DevKey.VALUE) && catalogue.settings().devKeyAllowed());
    }

    @Override
    public Mono<Caller> owner(String key, ServedCatalogue catalogue, Trace trace) {
        return Mono.just(DevKey.caller(catalogue).asLocal());
    }
}
