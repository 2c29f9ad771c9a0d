package dev.chartermcp.core.auth;

import com.github.benmanes.caffeine.cache.AsyncCache;
import com.github.benmanes.caffeine.cache.Cache;
import dev.chartermcp.common.Digests;
import dev.chartermcp.core.catalogue.ServedCatalogue;
import dev.chartermcp.core.limits.Attempts;
import dev.chartermcp.core.limits.KeyChecks;
import dev.chartermcp.core.request.IncomingRequest;
import dev.chartermcp.core.request.RequestRefusedException;
import dev.chartermcp.core.request.RequestSource;
import dev.chartermcp.core.request.Trace;
import dev.chartermcp.spi.Caller;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** Clients' keys. A good one is remembered for a minute by its hash, and concurrent requests share one check. */
@Component
@Order(3)
public final class ClientKeys implements CredentialKind {
    static final Duration TRUSTED_FOR = Duration.ofSeconds(60);

    private final List<KeyIssuer> issuers;
    private final Attempts attempts;
    private final KeyChecks checks;
    private final AsyncCache<String, Caller> owners;
    private final Cache<String, Boolean> validBefore;

    ClientKeys(List<KeyIssuer> issuers, Attempts attempts, KeyChecks checks, Clock clock) {
        this.issuers = issuers;
        this.attempts = attempts;
        this.checks = checks;
        owners = SharedChecks.cache(clock).expireAfterWrite(TRUSTED_FOR).buildAsync();
        validBefore = SharedChecks.cache(clock).build();
    }

    @Override
    public boolean recognises(String credential, ServedCatalogue catalogue) {
        return issuerOf(credential, catalogue).isPresent();
    }

    /** An address that has guessed too often gets no more keys checked, but for those that have worked before. */
    @Override
    public Mono<Caller> verify(String key, IncomingRequest incoming, ServedCatalogue catalogue) {
        String hash = hashOf(key, catalogue);
        if (validBefore.getIfPresent(hash) != null) {
            return SharedChecks.once(
                    owners, hash, () -> checks.ofKnownKey(incoming.source(), ask(key, catalogue, incoming.trace())));
        }
        RequestSource source = incoming.source();
        var answered = new AtomicBoolean();
        return attempts.checkAnyLeft(source)
                .then(Mono.defer(() -> SharedChecks.once(
                        owners, hash, () -> checks.ofNewKey(source, ask(key, catalogue, incoming.trace())))))
                .doOnNext(caller -> validBefore.put(hash, true))
                .doOnTerminate(() -> answered.set(true))
                .doOnCancel(() -> {
                    // The check goes on without its sender, so hanging up must not make a guess free.
                    if (!answered.get() && validBefore.getIfPresent(hash) == null) {
                        attempts.count(source).onErrorComplete().subscribe();
                    }
                });
    }

    /** The key's owner, or a {@link RequestRefusedException}. The check begins at once. */
    public Mono<Caller> owner(String key, ServedCatalogue catalogue, Trace trace) {
        return recognises(key, catalogue)
                ? SharedChecks.once(owners, hashOf(key, catalogue), () -> ask(key, catalogue, trace))
                : Mono.error(RequestRefusedException.invalidKey());
    }

    private Mono<Caller> ask(String key, ServedCatalogue catalogue, Trace trace) {
        return Mono.defer(() -> {
            KeyIssuer issuer = issuerOf(key, catalogue).orElseThrow();
            return issuer.owner(key, catalogue, trace)
                    .map(owner -> owner.withCredential(issuer.credentialOf(
                            key, catalogue, () -> owners.asMap().remove(hashOf(key, catalogue)))));
        });
    }

    private Optional<KeyIssuer> issuerOf(String key, ServedCatalogue catalogue) {
        for (KeyIssuer issuer : issuers) {
            if (key.length() <= issuer.longestKey() && issuer.issued(key, catalogue)) {
                return Optional.of(issuer);
            }
        }
        return Optional.empty();
    }

    private static String hashOf(String key, ServedCatalogue catalogue) {
        return catalogue.name() + Digests.sha256(key);
    }
}
