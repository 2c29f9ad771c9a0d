package dev.chartermcp.oauth.provider;

import com.nimbusds.jose.KeySourceException;
import com.nimbusds.jose.jwk.source.JWKSourceBuilder;
import com.nimbusds.jose.jwk.source.RateLimitReachedException;
import com.nimbusds.jose.util.Resource;
import com.nimbusds.jose.util.ResourceRetriever;
import dev.chartermcp.common.Json;
import dev.chartermcp.oauth.VerifiedTokens;
import java.io.IOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.time.Clock;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.springframework.security.oauth2.jose.jws.SignatureAlgorithm;
import org.springframework.security.oauth2.jwt.Jwt;
import org.springframework.security.oauth2.jwt.NimbusJwtDecoder;
import tools.jackson.core.JacksonException;

/** Checks signatures against the provider's published keys. It blocks while it fetches them. */
final class ProviderKeys {
    private static final Set<SignatureAlgorithm> SIGNATURES = EnumSet.allOf(SignatureAlgorithm.class);

    /** RSA and ECDSA. Never a shared secret, for which a forger could use a public key. */
    static final List<String> ALGORITHMS =
            SIGNATURES.stream().map(SignatureAlgorithm::getName).toList();

    private static final Duration CLOCK_SKEW = Duration.ofSeconds(60);
    private static final int REFETCH_INTERVAL_MILLIS = 1_000;

    private final boolean sharedByTenants;
    private final NimbusJwtDecoder decoder;
    private volatile boolean reachable;
    private volatile Map<String, String> issuerByKey = Map.of();

    ProviderKeys(ProviderMetadata metadata, ResourceRetriever http, Clock clock) throws MalformedURLException {
        sharedByTenants = metadata.template() != null;
        var keys = JWKSourceBuilder.create(metadata.document().getJWKSetURI().toURL(), url -> fetch(http, url))
                .refreshAheadCache(false)
                .rateLimited(REFETCH_INTERVAL_MILLIS)
                .build();
        decoder = NimbusJwtDecoder.withJwkSource(keys)
                .jwsAlgorithms(allowed -> allowed.addAll(SIGNATURES))
                .build();
        decoder.setJwtValidator(VerifiedTokens.timestamps(clock, CLOCK_SKEW));
    }

    /** Empty if the provider did not sign the token. It throws if that cannot be told. */
    Optional<Jwt> decode(String token) throws KeySourceException {
        try {
            return Optional.of(decoder.decode(token)).filter(jwt -> !sharedByTenants || isByItsIssuersKey(jwt));
        } catch (RuntimeException refused) {
            // Past the limit on fetches, an unknown key id is a forgery, unless the last fetch failed.
            if (refused.getCause() instanceof KeySourceException outage
                    && !(outage instanceof RateLimitReachedException && reachable)) {
                throw outage;
            }
            return Optional.empty();
        }
    }

    /** A set that tenants share has keys that may sign for one tenant only. */
    private boolean isByItsIssuersKey(Jwt jwt) {
        String issuer = issuerByKey.get(String.valueOf(jwt.getHeaders().get("kid")));
        return issuer != null && (issuer.isEmpty() || ProviderMetadata.isIssuerOf(jwt, issuer));
    }

    private Resource fetch(ResourceRetriever http, URL url) throws IOException {
        reachable = false;
        Resource keySet = http.retrieveResource(url);
        if (sharedByTenants) {
            issuerByKey = issuersIn(keySet.getContent());
        }
        reachable = true;
        return keySet;
    }

    private static Map<String, String> issuersIn(String keySet) throws IOException {
        try {
            return Json.MAPPER
                    .readTree(keySet)
                    .path("keys")
                    .valueStream()
                    .collect(Collectors.toMap(
                            key -> key.path("kid").stringValue(""),
                            key -> key.path("issuer").stringValue(""),
                            (first, second) -> first));
        } catch (JacksonException notJson) {
            throw new IOException("Its key set is not JSON", notJson);
        }
    }
}
