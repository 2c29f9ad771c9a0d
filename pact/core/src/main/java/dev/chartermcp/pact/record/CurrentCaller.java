package dev.chartermcp.pact.record;

import dev.chartermcp.common.Unguessable;
import dev.chartermcp.core.auth.CredentialKind;
import dev.chartermcp.core.catalogue.ServedCatalogue;
import dev.chartermcp.core.request.IncomingRequest;
import dev.chartermcp.core.request.RequestRefusedException;
import dev.chartermcp.spi.Caller;
import org.jspecify.annotations.Nullable;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import reactor.core.publisher.Mono;

/** One credential, which stands for whoever makes the next call. No backend is asked about it. */
@Order(Ordered.HIGHEST_PRECEDENCE)
final class CurrentCaller implements CredentialKind {
    private final String credential = Unguessable.token();
    private volatile @Nullable Caller caller;

    String become(Caller next) {
        caller = next;
        return credential;
    }

    @Override
    public boolean recognises(String given, ServedCatalogue catalogue) {
        return credential.equals(given);
    }

    @Override
    public Mono<Caller> verify(String given, IncomingRequest incoming, ServedCatalogue catalogue) {
        return Mono.justOrEmpty(caller).switchIfEmpty(Mono.error(RequestRefusedException::invalidKey));
    }
}
