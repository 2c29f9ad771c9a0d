package dev.chartermcp.core.web;

import dev.chartermcp.core.request.Hosts;
import dev.chartermcp.core.request.IncomingRequest;
import dev.chartermcp.core.request.RequestRefusedException;
import dev.chartermcp.core.settings.AllowedOrigins;
import dev.chartermcp.core.settings.HttpSettings;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.codec.ServerCodecConfigurer;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.http.server.reactive.ServerHttpResponse;
import org.springframework.web.cors.CorsConfiguration;
import org.springframework.web.cors.reactive.CorsProcessor;
import org.springframework.web.cors.reactive.DefaultCorsProcessor;
import org.springframework.web.server.ServerWebExchange;
import org.springframework.web.server.adapter.DefaultServerWebExchange;
import org.springframework.web.server.i18n.AcceptHeaderLocaleContextResolver;
import reactor.core.publisher.Mono;

/** Keeps other sites' pages out: the Host check against DNS rebinding, the Origin check, CORS and security headers. */
final class BrowserGuard {
    private static final CorsProcessor CORS = new DefaultCorsProcessor();
    private static final ServerCodecConfigurer CODECS = ServerCodecConfigurer.create();

    /** Probes and scrapers call these by whatever address they have, and no page learns anything from them. */
    private static final Pattern OPERATIONAL = Pattern.compile("/metrics|/health(/.*)?|/[^/]+/health");

    /** Any web client must be able to sign in. These use no cookie, so a foreign page gains nothing. */
    private static final Pattern OPEN_TO_ALL =
            Pattern.compile("/\\.well-known/.*|/oauth/(register|token|revoke|userinfo|jwks)");

    private final HttpSettings settings;

    /** Nearly every request has the same one. */
    private volatile @Nullable String lastAcceptedHost;

    BrowserGuard(HttpSettings settings) {
        this.settings = settings;
    }

    /** Adds the response's headers, and throws a {@link RequestRefusedException} if the request may not go on. */
    void check(
            ServerHttpRequest request, ServerHttpResponse response, IncomingRequest incoming, AllowedOrigins origins) {
        response.getHeaders().set("X-Content-Type-Options", "nosniff");
        String publicUrl = settings.publicUrl();
        if (publicUrl != null && publicUrl.startsWith("https:")) {
            response.getHeaders().set("Strict-Transport-Security", "max-age=31536000");
        }
        String origin = incoming.header(HttpHeaders.ORIGIN);
        // Not left to the processor, which trusts an Origin that matches the Host, as that of a rebound name does.
        if (origin != null
                && !(isAllowed(origin, incoming, origins)
                        && CORS.process(corsFor(origin, origins), exchangeOf(request, response)))) {
            throw new RequestRefusedException(
                    403, "ORIGIN_NOT_ALLOWED", "Pages from this origin may not call the server. See CORS_ORIGINS.");
        }
        checkHost(incoming);
    }

    private void checkHost(IncomingRequest incoming) {
        Set<String> allowed = settings.allowedHosts();
        String host = incoming.host();
        if (host.equals(lastAcceptedHost)) {
            return;
        }
        boolean accepted = allowed == null
                ? host.isEmpty() || Hosts.isAuthority(host)
                : Hosts.isLoopback(host) || allowed.contains(Hosts.withoutPort(host));
        if (accepted) {
            lastAcceptedHost = host;
        } else if (!OPERATIONAL.matcher(incoming.path()).matches()) {
            throw new RequestRefusedException(
                    403,
                    "HOST_NOT_ALLOWED",
                    "This server does not answer to that host name. Set PUBLIC_URL to the URL that clients use,"
                            + " or add the name to ALLOWED_HOSTS.");
        }
    }

    private static boolean isAllowed(String origin, IncomingRequest incoming, AllowedOrigins origins) {
        return origins.allow(origin)
                || origin.equals(incoming.origin())
                || OPEN_TO_ALL.matcher(incoming.path()).matches();
    }

    /** The processor takes an exchange, and reads only these two of it. */
    private static ServerWebExchange exchangeOf(ServerHttpRequest request, ServerHttpResponse response) {
        return new DefaultServerWebExchange(
                request, response, noSession -> Mono.empty(), CODECS, new AcceptHeaderLocaleContextResolver());
    }

    /** Any header may be sent, since a client may mirror a tool's arguments into headers of its own naming. */
    private static CorsConfiguration corsFor(String allowedOrigin, AllowedOrigins origins) {
        var cors = new CorsConfiguration();
        cors.addAllowedOrigin(origins.any() ? CorsConfiguration.ALL : allowedOrigin);
        cors.setAllowedMethods(List.of("GET", "POST", "DELETE", "OPTIONS"));
        cors.addAllowedHeader(CorsConfiguration.ALL);
        cors.setExposedHeaders(List.of("WWW-Authenticate", "Retry-After", "X-Request-Id"));
        cors.setMaxAge(Duration.ofMinutes(10));
        return cors;
    }
}
