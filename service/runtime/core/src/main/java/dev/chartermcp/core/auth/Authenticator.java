package dev.chartermcp.core.auth;

import dev.chartermcp.common.net.Ready;
import dev.chartermcp.core.catalogue.ServedCatalogue;
import dev.chartermcp.core.limits.Attempts;
import dev.chartermcp.core.observe.Metrics;
import dev.chartermcp.core.request.IncomingRequest;
import dev.chartermcp.core.request.RequestRefusedException;
import dev.chartermcp.core.settings.ActAs;
import dev.chartermcp.core.settings.ClaimsByUser;
import dev.chartermcp.spi.Caller;
import java.util.List;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** Decides who sent a request. Each kind of credential has its own class, and the first that knows the form decides. */
@Component
public final class Authenticator {
    private final List<CredentialKind> kinds;
    private final ConnectedUsers connected;
    private final Challenges challenges;
    private final Attempts attempts;
    private final Metrics metrics;

    Authenticator(
            List<CredentialKind> kinds,
            ConnectedUsers connected,
            Challenges challenges,
            Attempts attempts,
            Metrics metrics) {
        this.kinds = kinds;
        this.connected = connected;
        this.challenges = challenges;
        this.attempts = attempts;
        this.metrics = metrics;
    }

    /** The caller, or a {@link RequestRefusedException}: 401 for a bad credential, 403 for one without the right, 503 if none can tell. */
    public Mono<Caller> authenticate(IncomingRequest incoming, ServedCatalogue catalogue) {
        String credential = incoming.credential();
        if (credential == null) {
            // This is how a client asks where to sign in, so it is no failed attempt.
            return Mono.error(new RequestRefusedException(
                            401, "UNAUTHORIZED", "Send a key or token as \"Authorization: Bearer …\".")
                    .withHeader("WWW-Authenticate", challenges.missingCredential(incoming, catalogue)));
        }
        long began = System.nanoTime();
        Mono<Caller> verified = Ready.now(() -> verify(credential, incoming, catalogue));
        if (Ready.is(verified)) {
            metrics.authentication(catalogue.name(), "ok", System.nanoTime() - began);
            return verified;
        }
        return verified.doOnNext(caller -> metrics.authentication(catalogue.name(), "ok", System.nanoTime() - began))
                .onErrorResume(RequestRefusedException.class, refusal -> {
                    metrics.authentication(
                            catalogue.name(), String.valueOf(refusal.status()), System.nanoTime() - began);
                    return refusal.status() != 401
                            ? Mono.error(refusal)
                            : attempts.count(incoming.source())
                                    // A client whose token has expired must be told to refresh, whatever its neighbours
                                    // did.
                                    .onErrorComplete(over -> CredentialKind.isJwt(credential))
                                    .then(Mono.error(refusal.withHeader(
                                            "WWW-Authenticate", challenges.invalidCredential(incoming, catalogue))));
                });
    }

    private Mono<Caller> verify(String credential, IncomingRequest incoming, ServedCatalogue catalogue) {
        for (CredentialKind kind : kinds) {
            if (kind.recognises(credential, catalogue)) {
                ClaimsByUser given = catalogue.settings().userClaims();
                Mono<Caller> verified = kind.verify(credential, incoming, catalogue);
                Mono<Caller> caller = given.byUser().isEmpty() ? verified : verified.map(given::addedTo);
                // The service key may name any user, so it must not reach their connections.
                if (catalogue.settings().actAs() instanceof ActAs.Connect && !(kind instanceof ServiceKey)) {
                    caller = caller.map(
                            user -> user.withCredential(connected.credentialOf(user, catalogue, incoming.origin())));
                }
                return CredentialKind.isJwt(credential)
                        ? Ready.map(caller, holder -> onlyHereIfLocal(holder, incoming))
                        : caller;
            }
        }
        return Mono.error(RequestRefusedException.invalidKey());
    }

    /** A token that rests on the local key reaches no further than that key. */
    private static Caller onlyHereIfLocal(Caller caller, IncomingRequest incoming) {
        if (caller.local() && !DevKey.isLocal(incoming)) {
            throw new RequestRefusedException(
                    401,
                    "INVALID_API_KEY",
                    "A sign-in with the local key works only from this machine, with no proxy between.");
        }
        return caller;
    }
}
