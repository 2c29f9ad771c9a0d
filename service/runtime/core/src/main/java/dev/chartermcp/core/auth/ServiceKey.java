package dev.chartermcp.core.auth;

import static java.util.Objects.requireNonNullElse;

import dev.chartermcp.core.catalogue.ServedCatalogue;
import dev.chartermcp.core.request.IncomingRequest;
import dev.chartermcp.core.request.RequestRefusedException;
import dev.chartermcp.core.settings.Secret;
import dev.chartermcp.spi.Caller;
import dev.chartermcp.spi.Scope;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** The key that the server shares with its backend. A client that holds it is trusted to name its tenant. */
@Component
@Order(1)
final class ServiceKey implements CredentialKind {
    @Override
    public boolean recognises(String credential, ServedCatalogue catalogue) {
        Secret key = catalogue.settings().serviceKey();
        // An operator who copies the development key into the setting must not get round its conditions.
        return key != null && key.matches(credential) && !credential.equals(DevKey.VALUE);
    }

    @Override
    public Mono<Caller> verify(String credential, IncomingRequest incoming, ServedCatalogue catalogue) {
        String organization = id(incoming, "X-Organization-Id");
        String user = organization == null ? null : requireNonNullElse(id(incoming, "X-User-Id"), organization);
        return Mono.just(new Caller(catalogue.name(), organization, user, Caller.ScopeType.ORGANIZATION, Scope.ALL));
    }

    private static @Nullable String id(IncomingRequest incoming, String header) {
        List<String> values = incoming.headers().getOrEmpty(header);
        if (values.isEmpty() || values.equals(List.of(""))) {
            return null;
        }
        if (values.size() > 1 || !Caller.isValidId(values.get(0))) {
            throw new RequestRefusedException(
                    400, "INVALID_TENANT", header + " must be sent once, and be " + Caller.VALID_ID + ".");
        }
        return values.get(0);
    }
}
