package dev.chartermcp.oauth.grants;

import com.nimbusds.oauth2.sdk.AuthorizationCodeGrant;
import com.nimbusds.oauth2.sdk.pkce.CodeChallenge;
import com.nimbusds.oauth2.sdk.pkce.CodeChallengeMethod;
import com.nimbusds.oauth2.sdk.pkce.CodeVerifier;
import dev.chartermcp.common.Digests;
import dev.chartermcp.common.Unguessable;
import dev.chartermcp.core.store.RecordRepository;
import dev.chartermcp.core.store.Store;
import dev.chartermcp.oauth.SignedIn;
import dev.chartermcp.spi.Scope;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.util.Set;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** Authorization codes: short-lived, bound to a PKCE challenge, and good once. */
@Component
public final class Codes {
    private static final Duration LIFETIME = Duration.ofMinutes(5);

    /** What a client asked for, which whoever redeems the code must match. */
    public record Terms(String clientId, boolean refreshes, URI redirectUri, String challenge) {}

    record Code(String grantId, Terms terms, int redemptions) {}

    private final RecordRepository<Code> repository;
    private final Grants grants;
    private final Clock clock;

    Codes(Store store, Grants grants, Clock clock) {
        this.repository = new RecordRepository<>(store, "code", Code.class);
        this.grants = grants;
        this.clock = clock;
    }

    /** Records an approval. Its grant expires with the code, unless the code is redeemed. */
    public Mono<String> issue(Terms terms, SignedIn user, Set<Scope> scopes) {
        var key = GrantKey.generate();
        String code = key.newToken();
        var grant = new Grant(
                Unguessable.token(),
                terms.clientId(),
                terms.refreshes(),
                user.caller().limitedTo(scopes),
                clock.millis(),
                user.key() == null ? null : key.seal(user.key().value()),
                user.providerToken() == null
                        ? null
                        : key.seal(user.providerToken().value()),
                user.account(),
                0);
        return grants.add(grant, LIFETIME)
                .then(repository.add(Digests.sha256(code), new Code(grant.id(), terms, 0), LIFETIME))
                .thenReturn(code);
    }

    /** Empty unless the code is live and the request matches it. */
    Mono<Redemption> present(AuthorizationCodeGrant presented) {
        String code = presented.getAuthorizationCode().getValue();
        String hash = Digests.sha256(code);
        Mono<Boolean> spend = repository
                .update(hash, kept -> new Code(kept.grantId(), kept.terms(), kept.redemptions() + 1), LIFETIME)
                .map(spent -> spent.redemptions() == 1);
        return repository
                .get(hash)
                .filter(kept -> matches(kept.terms(), presented))
                .map(kept -> new Redemption(kept.grantId(), GrantKey.in(code), false, spend));
    }

    private static boolean matches(Terms terms, AuthorizationCodeGrant presented) {
        CodeVerifier verifier = presented.getCodeVerifier();
        return verifier != null
                && CodeChallenge.compute(CodeChallengeMethod.S256, verifier)
                        .getValue()
                        .equals(terms.challenge())
                && (presented.getRedirectionURI() == null
                        || presented.getRedirectionURI().equals(terms.redirectUri()));
    }
}
