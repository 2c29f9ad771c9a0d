package dev.chartermcp.oauth.provider;

import static java.util.Objects.requireNonNull;

import com.nimbusds.jose.KeySourceException;
import com.nimbusds.jose.jwk.source.JWKSourceBuilder;
import com.nimbusds.jose.jwk.source.RateLimitReachedException;
import com.nimbusds.jose.util.DefaultResourceRetriever;
import com.nimbusds.jose.util.Resource;
import com.nimbusds.jose.util.ResourceRetriever;
import com.nimbusds.oauth2.sdk.id.Issuer;
import com.nimbusds.openid.connect.sdk.op.OIDCProviderMetadata;
import dev.chartermcp.core.request.RequestRefusedException;
import dev.chartermcp.core.settings.OAuthSettings;
import dev.chartermcp.core.settings.Settings;
import dev.chartermcp.oauth.VerifiedTokens;
import java.net.MalformedURLException;
import java.time.Clock;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.DisposableBean;
import org.springframework.security.oauth2.jose.jws.SignatureAlgorithm;
import org.springframework.security.oauth2.jwt.Jwt;
import org.springframework.security.oauth2.jwt.JwtDecoder;
import org.springframework.security.oauth2.jwt.NimbusJwtDecoder;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Scheduler;
import reactor.core.scheduler.Schedulers;

/** The provider's metadata and keys. Nimbus blocks, so it gets threads of its own, which a hung provider alone can fill. */
@Component
public final class IdentityProvider implements DisposableBean {
    static final int TIMEOUT_MILLIS = 3_000;

    private static final Duration TIMEOUT = Duration.ofSeconds(8);
    private static final Duration CLOCK_SKEW = Duration.ofSeconds(60);
    private static final int REFETCH_INTERVAL_MILLIS = 1_000;
    private static final int MAX_KEY_SET_BYTES = 256 * 1024;
    private static final Set<SignatureAlgorithm> ALGORITHMS =
            Set.of(SignatureAlgorithm.RS256, SignatureAlgorithm.PS256, SignatureAlgorithm.ES256);
    private static final Logger log = LoggerFactory.getLogger(IdentityProvider.class);

    private record Known(OIDCProviderMetadata metadata, JwtDecoder decoder) {}

    private final OAuthSettings oauth;
    private final Scheduler threads = Schedulers.newBoundedElastic(8, 100, "identity-provider", 60, true);
    private final Mono<Known> known;
    private volatile boolean keysReachable;

    IdentityProvider(Settings settings, Clock clock) {
        oauth = settings.oauth();
        known = discover()
                .flatMap(metadata -> call(() -> new Known(metadata, decoder(metadata, clock))))
                .cacheInvalidateIf(same -> false);
    }

    /** Asks the provider now. */
    public Mono<OIDCProviderMetadata> discover() {
        return call(
                () -> OIDCProviderMetadata.resolve(new Issuer(settings().issuer()), TIMEOUT_MILLIS, TIMEOUT_MILLIS));
    }

    OAuthSettings.Provider settings() {
        return requireNonNull(oauth.provider());
    }

    Mono<OIDCProviderMetadata> metadata() {
        return known.map(Known::metadata);
    }

    /** Empty if the provider did not sign the token; a 503 if that cannot be told. */
    Mono<Jwt> decode(String token) {
        return known.flatMap(provider -> call(() -> {
                    try {
                        return Optional.of(provider.decoder().decode(token));
                    } catch (RuntimeException refused) {
                        // Past the limit on fetches, an unknown key id is a forgery, unless the last fetch failed.
                        if (refused.getCause() instanceof KeySourceException outage
                                && !(outage instanceof RateLimitReachedException && keysReachable)) {
                            throw outage;
                        }
                        return Optional.<Jwt>empty();
                    }
                }))
                .flatMap(Mono::justOrEmpty);
    }

    <T> Mono<T> call(Callable<T> request) {
        return Mono.fromCallable(request).subscribeOn(threads).timeout(TIMEOUT).onErrorMap(outage -> {
            log.warn("The identity provider failed: {}", outage.toString());
            return RequestRefusedException.unavailable("The identity provider cannot be reached just now.");
        });
    }

    @Override
    public void destroy() {
        threads.dispose();
    }

    private JwtDecoder decoder(OIDCProviderMetadata metadata, Clock clock) throws MalformedURLException {
        var http = new DefaultResourceRetriever(TIMEOUT_MILLIS, TIMEOUT_MILLIS, MAX_KEY_SET_BYTES);
        ResourceRetriever watched = url -> {
            keysReachable = false;
            Resource keySet = http.retrieveResource(url);
            keysReachable = true;
            return keySet;
        };
        var keys = JWKSourceBuilder.create(metadata.getJWKSetURI().toURL(), watched)
                .refreshAheadCache(false)
                .rateLimited(REFETCH_INTERVAL_MILLIS)
                .build();
        NimbusJwtDecoder decoder = NimbusJwtDecoder.withJwkSource(keys)
                .jwsAlgorithms(allowed -> allowed.addAll(ALGORITHMS))
                .build();
        decoder.setJwtValidator(VerifiedTokens.timestamps(clock, CLOCK_SKEW));
        return decoder;
    }
}
