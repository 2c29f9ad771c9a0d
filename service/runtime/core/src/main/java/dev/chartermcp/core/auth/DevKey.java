package dev.chartermcp.core.auth;

import dev.chartermcp.core.catalogue.ServedCatalogue;
import dev.chartermcp.core.request.Hosts;
import dev.chartermcp.core.request.IncomingRequest;
import dev.chartermcp.core.request.RequestRefusedException;
import dev.chartermcp.core.settings.ActAs;
import dev.chartermcp.spi.Caller;
import dev.chartermcp.spi.Scope;
import java.util.regex.Pattern;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** The well-known key for trying things out. It is good only for a request that cannot have come from elsewhere. */
@Component
@Order(2)
public final class DevKey implements CredentialKind {
    public static final String VALUE = "dev-api-key";
    public static final String ORGANIZATION = "dev-org";
    public static final String USER = ActAs.DEVELOPMENT_USER;

    private static final Pattern FORWARDING_HEADER = Pattern.compile(
            "forwarded|via|x-(original-)?forwarded(-.*)?|(x-real|x-client|true-client|cf-connecting)-ip",
            Pattern.CASE_INSENSITIVE);

    public static Caller caller(ServedCatalogue catalogue) {
        String id = catalogue.settings().actAs() instanceof ActAs.Header named && named.localUser() != null
                ? named.localUser()
                : USER;
        Caller user = !catalogue.contract().hasOrganizations()
                ? Caller.user(catalogue.name(), id, Scope.ALL)
                : new Caller(catalogue.name(), ORGANIZATION, id, Caller.ScopeType.ORGANIZATION, Scope.ALL);
        return user.withClaims(catalogue.settings().localClaims());
    }

    @Override
    public boolean recognises(String credential, ServedCatalogue catalogue) {
        return credential.equals(VALUE);
    }

    @Override
    public Mono<Caller> verify(String credential, IncomingRequest incoming, ServedCatalogue catalogue) {
        if (catalogue.settings().devKeyAllowed() && isLocal(incoming)) {
            return Mono.just(caller(catalogue).asLocal());
        }
        return Mono.error(new RequestRefusedException(
                401,
                "INVALID_API_KEY",
                "The development key works only from this machine, outside production and with no PUBLIC_URL."
                        + " With a real backend it also needs ALLOW_DEV_KEY=true."));
    }

    /** Whether a request came straight from this machine, by a loopback name and from no page of another host. */
    public static boolean isLocal(IncomingRequest incoming) {
        String origin = incoming.header("Origin");
        return incoming.isFromLoopback()
                && Hosts.isLoopback(incoming.host())
                && (origin == null || Hosts.isLoopbackOrigin(origin))
                && incoming.headers().headerNames().stream().noneMatch(FORWARDING_HEADER.asMatchPredicate());
    }
}
