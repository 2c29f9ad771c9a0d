package dev.chartermcp.test;

import dev.chartermcp.common.Unguessable;
import dev.chartermcp.core.auth.CredentialKind;
import dev.chartermcp.core.catalogue.ServedCatalogue;
import dev.chartermcp.core.request.IncomingRequest;
import dev.chartermcp.core.request.RequestRefusedException;
import dev.chartermcp.spi.Caller;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import reactor.core.publisher.Mono;

/** Credentials that stand for whoever a test names. Only the context that issued one knows it. */
@Order(Ordered.HIGHEST_PRECEDENCE)
final class TestCredentials implements CredentialKind {
    private final Map<String, Caller> callers = new ConcurrentHashMap<>();

    String issue(Caller caller) {
        String credential = Unguessable.token();
        callers.put(credential, caller);
        return credential;
    }

    @Override
    public boolean recognises(String credential, ServedCatalogue catalogue) {
        return callers.containsKey(credential);
    }

    @Override
    public Mono<Caller> verify(String credential, IncomingRequest incoming, ServedCatalogue catalogue) {
        return Mono.justOrEmpty(callers.get(credential))
                .filter(caller -> caller.catalogue().equals(catalogue.name()))
                .switchIfEmpty(Mono.error(RequestRefusedException::invalidKey));
    }
}
