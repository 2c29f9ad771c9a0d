package dev.chartermcp.oauth.provider;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.nimbusds.jose.util.DefaultResourceRetriever;
import com.nimbusds.jose.util.ResourceRetriever;
import com.nimbusds.oauth2.sdk.http.HTTPRequest;
import com.nimbusds.oauth2.sdk.http.HTTPResponse;
import dev.chartermcp.core.request.RequestRefusedException;
import dev.chartermcp.core.settings.OAuthSettings;
import dev.chartermcp.core.settings.Settings;
import dev.chartermcp.oauth.LogLimit;
import dev.chartermcp.oauth.TokenRefusals;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.DisposableBean;
import org.springframework.boot.context.event.ApplicationReadyEvent;
import org.springframework.context.event.EventListener;
import org.springframework.security.oauth2.jwt.Jwt;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Scheduler;
import reactor.core.scheduler.Schedulers;

/** The provider's metadata and keys. Nimbus blocks, so it gets threads of its own, which a hung provider alone can fill. */
@Component
public final class IdentityProvider implements DisposableBean {
    /** For the metadata and the keys, which nothing is lost by asking for again. */
    private static final int DOCUMENT_TIMEOUT_MILLIS = 6_000;

    private static final int REQUEST_TIMEOUT_MILLIS = 8_000;
    private static final Duration TIMEOUT = Duration.ofSeconds(9);
    private static final int MAX_DOCUMENT_BYTES = 256 * 1024;
    private static final Logger log = LoggerFactory.getLogger(IdentityProvider.class);

    private record Known(ProviderMetadata metadata, ProviderKeys keys) {}

    private final OAuthSettings oauth;
    private final Scheduler threads = Schedulers.newBoundedElastic(64, 16, "identity-provider", 60, true);
    private final ResourceRetriever documents =
            new DefaultResourceRetriever(DOCUMENT_TIMEOUT_MILLIS, DOCUMENT_TIMEOUT_MILLIS, MAX_DOCUMENT_BYTES);
    private final Mono<Known> known;
    private final LogLimit warnings;
    private volatile @Nullable String ownName;

    IdentityProvider(Settings settings, Clock clock) {
        oauth = settings.oauth();
        warnings = new LogLimit(clock);
        known = discover()
                .flatMap(metadata -> call(() -> new Known(metadata, new ProviderKeys(metadata, documents, clock))))
                .cacheInvalidateIf(same -> false);
    }

    /** Asks the provider now, and fails with a 503 unless it answers. */
    public Mono<Void> check() {
        return discover().then();
    }

    /** As the provider spells it, if it has been heard from. */
    public String issuer() {
        return requireNonNullElse(ownName, settings().issuer());
    }

    /** So that a wrong issuer shows in the log before anyone tries to sign in. */
    @EventListener(ApplicationReadyEvent.class)
    void checkAtStart() {
        if (oauth.enabled() && oauth.provider() != null) {
            check().onErrorComplete().subscribe();
        }
    }

    /** Asks the provider now. */
    Mono<ProviderMetadata> discover() {
        return call(() -> ProviderMetadata.fetch(settings(), documents))
                .doOnNext(metadata -> ownName = metadata.document().getIssuer().getValue());
    }

    OAuthSettings.Provider settings() {
        return requireNonNull(oauth.provider());
    }

    Mono<ProviderMetadata> metadata() {
        return known.map(Known::metadata);
    }

    /** Empty if the provider did not sign the token; a 503 if that cannot be told. */
    Mono<Jwt> decode(String token) {
        return known.flatMap(provider -> call(() -> provider.keys().decode(token)))
                .flatMap(Mono::justOrEmpty);
    }

    /** Whatever {@code request} throws is an outage, and its message is logged. */
    <T> Mono<T> call(Callable<T> request) {
        return Mono.fromCallable(request).subscribeOn(threads).timeout(TIMEOUT).onErrorMap(outage -> {
            warn("The identity provider failed", outage.toString());
            return RequestRefusedException.unavailable("The identity provider cannot be reached just now.");
        });
    }

    /** {@code what} is one of a fixed few sentences. */
    void warn(String what, String detail) {
        String printable = TokenRefusals.printable(detail);
        if (warnings.admits(what, printable)) {
            log.warn("{}: {}", what, printable);
        }
    }

    /** Only within {@link #call}. The request has a credential, so no redirect is followed. */
    static HTTPResponse send(HTTPRequest request) throws IOException {
        request.setConnectTimeout(REQUEST_TIMEOUT_MILLIS);
        request.setReadTimeout(REQUEST_TIMEOUT_MILLIS);
        request.setFollowRedirects(false);
        return request.send();
    }

    @Override
    public void destroy() {
        threads.dispose();
    }
}
