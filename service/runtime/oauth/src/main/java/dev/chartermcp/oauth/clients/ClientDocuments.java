package dev.chartermcp.oauth.clients;

import com.github.benmanes.caffeine.cache.Cache;
import dev.chartermcp.common.Json;
import dev.chartermcp.core.auth.SharedChecks;
import dev.chartermcp.core.limits.Attempts;
import dev.chartermcp.core.request.RequestSource;
import dev.chartermcp.outbound.Outbound;
import dev.chartermcp.outbound.OutboundRequest;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.util.Optional;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;

/** Clients whose id is the https URL of a document that describes them. */
@Component
public final class ClientDocuments {
    private static final Duration KEPT_FOR = Duration.ofMinutes(5);
    private static final Duration TIMEOUT = Duration.ofSeconds(5);
    private static final int MAX_BYTES = 10_000;
    private static final int MAX_URL_LENGTH = 512;

    private final Outbound outbound;
    private final Attempts attempts;
    private final Cache<String, Client> known;

    ClientDocuments(Outbound outbound, Attempts attempts, Clock clock) {
        this.outbound = outbound;
        this.attempts = attempts;
        known = SharedChecks.cache(clock).expireAfterWrite(KEPT_FOR).build();
    }

    /** Empty whatever went wrong, since the reason would tell a stranger what this server can reach. */
    public Mono<Client> find(String url, RequestSource source) {
        // A fetch is a registration of sorts, and is limited like one.
        Mono<Client> fetched = attempts.count(source)
                .then(Mono.defer(() -> fetch(url)).onErrorComplete())
                .doOnNext(client -> known.put(url, client));
        return Mono.justOrEmpty(known.getIfPresent(url)).switchIfEmpty(fetched);
    }

    private Mono<Client> fetch(String url) {
        URI uri = URI.create(url);
        if (!url.startsWith("https://")
                || url.length() > MAX_URL_LENGTH
                || uri.getPath().length() < 2
                || uri.getUserInfo() != null
                || uri.getFragment() != null
                || !uri.normalize().equals(uri)) {
            return Mono.empty();
        }
        return outbound.send(OutboundRequest.get(url)
                        .withHeader("Accept", "application/json")
                        .withTimeout(TIMEOUT)
                        .withMaxBytes(MAX_BYTES))
                .filter(response -> response.status() == 200)
                .flatMap(response -> Mono.justOrEmpty(read(url, Json.MAPPER.readTree(response.body()))));
    }

    /** A document is public, so its client can hold no shared secret and must be able to do without. */
    static Optional<Client> read(String url, JsonNode document) {
        return Optional.of(document)
                .filter(json -> url.equals(json.path("client_id").stringValue("")))
                .map(ClientDescription::of)
                .filter(client ->
                        client.authMethods().isEmpty() || client.authMethods().contains("none"))
                .map(client -> client.as(url, null));
    }
}
