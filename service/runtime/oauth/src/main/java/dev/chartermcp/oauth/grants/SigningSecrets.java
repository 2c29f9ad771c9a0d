package dev.chartermcp.oauth.grants;

import dev.chartermcp.common.Json;
import dev.chartermcp.common.Unguessable;
import dev.chartermcp.core.settings.OAuthSettings;
import dev.chartermcp.core.settings.Secret;
import dev.chartermcp.core.settings.Settings;
import dev.chartermcp.core.store.RecordRepository;
import dev.chartermcp.core.store.Store;
import java.util.List;
import javax.crypto.SecretKey;
import javax.crypto.spec.SecretKeySpec;
import org.apache.commons.codec.digest.DigestUtils;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** The keys that come from {@code JWT_SECRET}, one for each purpose. Without the setting, a secret is made and kept. */
@Component
public final class SigningSecrets {
    private final Mono<List<String>> newestFirst;

    SigningSecrets(Settings settings, Store store) {
        OAuthSettings oauth = settings.oauth();
        Mono<String> current = oauth.secret() != null
                ? Mono.just(oauth.secret().value())
                : Mono.defer(() ->
                        new RecordRepository<>(store, "secret", String.class).add("jwt", Unguessable.token(), null));
        newestFirst = current.concatWith(
                        Mono.justOrEmpty(oauth.previousSecret()).map(Secret::value))
                .collectList()
                .cacheInvalidateIf(secrets -> false);
    }

    /** The state of a sign-in under way, for a browser to carry. */
    public Mono<String> seal(Record state) {
        return seals().next().map(seal -> seal.close(Json.MAPPER.writeValueAsString(state)));
    }

    /** Empty unless this server sealed it. */
    public <T extends Record> Mono<T> open(String sealed, Class<T> type) {
        return seals().concatMap(seal -> Mono.justOrEmpty(seal.open(sealed)))
                .next()
                .map(json -> Json.MAPPER.readValue(json, type));
    }

    private Flux<Seal> seals() {
        return newestFirst.flatMapIterable(secrets -> secrets).map(secret -> new Seal("sign-in " + secret));
    }

    Flux<SecretKey> tokenKeys() {
        return newestFirst
                .flatMapIterable(secrets -> secrets)
                .map(secret -> new SecretKeySpec(DigestUtils.sha256("access token " + secret), "HmacSHA256"));
    }
}
