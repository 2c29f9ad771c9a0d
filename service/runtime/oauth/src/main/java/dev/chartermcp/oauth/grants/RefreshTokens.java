package dev.chartermcp.oauth.grants;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.chartermcp.common.Digests;
import dev.chartermcp.core.store.RecordRepository;
import dev.chartermcp.core.store.Store;
import java.time.Clock;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** Refresh tokens, stored by hash and replaced on each use. */
@Component
final class RefreshTokens {
    /** Two processes of one client often refresh with the same token, and neither is a thief. */
    static final Duration GRACE = Duration.ofMinutes(2);

    record Token(String grantId, @Nullable Long firstUsedAt) {}

    private final RecordRepository<Token> repository;
    private final Clock clock;

    RefreshTokens(Store store, Clock clock) {
        this.repository = new RecordRepository<>(store, "refresh-token", Token.class);
        this.clock = clock;
    }

    Mono<String> issue(String grantId, GrantKey key) {
        String token = key.newToken();
        return repository
                .add(Digests.sha256(token), new Token(grantId, null), Grants.LIFETIME)
                .thenReturn(token);
    }

    /** Empty unless we issued the token. */
    Mono<Redemption> present(String token) {
        String hash = Digests.sha256(token);
        Mono<Boolean> spend = repository
                .update(
                        hash,
                        kept -> new Token(kept.grantId(), requireNonNullElse(kept.firstUsedAt(), clock.millis())),
                        Grants.LIFETIME)
                .map(spent -> clock.millis() - requireNonNull(spent.firstUsedAt()) <= GRACE.toMillis());
        return repository.get(hash).map(kept -> new Redemption(kept.grantId(), GrantKey.in(token), true, spend));
    }
}
