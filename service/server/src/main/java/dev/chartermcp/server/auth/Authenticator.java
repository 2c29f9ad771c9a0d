package dev.chartermcp.server.auth;

import dev.chartermcp.server.http.Denial;
import dev.chartermcp.server.http.Visit;
import dev.chartermcp.server.limits.Attempts;
import dev.chartermcp.server.oauth.Challenges;
import dev.chartermcp.server.oauth.VerifiedTokens;
import dev.chartermcp.server.observe.Metrics;
import dev.chartermcp.server.tools.ServedCatalogue;
import dev.chartermcp.spi.Caller;
import java.util.List;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** Decides who sent a request. Each kind of credential has its own class, and the first that knows the form decides. */
@Component
public final class Authenticator {
    private final List<CredentialKind> kinds;
    private final Challenges challenges;
    private final Attempts attempts;
    private final Metrics metrics;

    Authenticator(List<CredentialKind> kinds, Challenges challenges, Attempts attempts, Metrics metrics) {
        this.kinds = kinds;
        this.challenges = challenges;
        this.attempts = attempts;
        this.metrics = metrics;
    }

    /** The caller, or a {@link Denial}: 401 for a bad credential, 403 for one without the right, 503 if none can tell. */
    public Mono<Caller> authenticate(Visit visit, ServedCatalogue catalogue) {
        String credential = visit.credential();
        if (credential == null) {
            // This is how a client asks where to sign in, so it is no failed attempt.
            return Mono.error(new Denial(401, "UNAUTHORIZED", "Send a key or token as \"Authorization: Bearer …\".")
                    .withHeader("WWW-Authenticate", challenges.missingCredential(visit, catalogue)));
        }
        long began = System.nanoTime();
        return Mono.defer(() -> verify(credential, visit, catalogue))
                .doOnNext(caller -> metrics.authentication(catalogue.name(), "ok", System.nanoTime() - began))
                .onErrorResume(Denial.class, denial -> {
                    metrics.authentication(
                            catalogue.name(), String.valueOf(denial.status()), System.nanoTime() - began);
                    return denial.status() != 401
                            ? Mono.error(denial)
                            : attempts.count(visit.source())
                                    // A client whose token has expired must be told to refresh, whatever its neighbours
                                    // did.
                                    .onErrorComplete(over -> VerifiedTokens.looksLikeOne(credential))
                                    .then(Mono.error(denial.withHeader(
                                            "WWW-Authenticate", challenges.invalidCredential(visit, catalogue))));
                });
    }

    private Mono<Caller> verify(String credential, Visit visit, ServedCatalogue catalogue) {
        for (CredentialKind kind : kinds) {
            if (kind.recognises(credential, catalogue)) {
                return kind.verify(credential, visit, catalogue);
            }
        }
        return Mono.error(Denial.invalidKey());
    }
}
