package dev.chartermcp.core.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chartermcp.common.Hmac;
import dev.chartermcp.common.Unguessable;
import dev.chartermcp.core.settings.Secret;
import dev.chartermcp.core.settings.Settings;
import java.time.Duration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;
import reactor.core.Disposable;
import reactor.core.Disposables;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/**
 * Keys for what a caller carries and brings back soon. Whoever holds a signature can test guesses of the secret behind
 * it, so that is {@code JWT_SECRET} or a random one, and never a backend's credential.
 *
 * <p>A random secret is kept in the store, if that is in use anyway. Until the store answers, the process signs with its
 * own, and what it signed then is refused afterwards.
 */
@Component
public final class SigningKeys implements AutoCloseable {
    private static final Logger log = LoggerFactory.getLogger(SigningKeys.class);
    private static final String KIND = "secret";
    private static final String ID = "signing-keys";

    /** Redis may be down at the start, or be emptied later, and the replicas must come to agree all the same. */
    private static final Duration BETWEEN_LOOKS = Duration.ofSeconds(1);

    private final Disposable.Swap following = Disposables.swap();
    private volatile String secret;

    SigningKeys(Settings settings, Store store) {
        Secret configured = settings.oauth().secret();
        secret = configured == null ? Unguessable.token() : configured.value();
        // Over stdio the one client's session ends with the process.
        if (configured != null || settings.stdio() != null || !store.exists()) {
            return;
        }
        Mono<Void> agree = Mono.<Void>fromRunnable(() -> agreeWith(store))
                .doOnError(outage -> log.debug("The signing secret could not be shared: {}", outage.toString()))
                .onErrorComplete();
        agree.block();
        if (store.redis().isPresent()) {
            following.update(Mono.delay(BETWEEN_LOOKS, Schedulers.boundedElastic())
                    .then(agree)
                    .repeat()
                    .subscribe());
        }
    }

    /** 256 bits that say nothing of another purpose's key. It neither blocks nor fails. */
    public byte[] forPurpose(String purpose) {
        return Hmac.sha256(secret.getBytes(UTF_8), purpose.getBytes(UTF_8));
    }

    @Override
    public void close() {
        following.dispose();
    }

    private void agreeWith(Store store) {
        secret = store.get(KIND, ID)
                .or(() -> {
                    store.replace(KIND, ID, null, secret, null);
                    return store.get(KIND, ID);
                })
                .orElse(secret);
    }
}
