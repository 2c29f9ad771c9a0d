package dev.chartermcp.core.web;

import dev.chartermcp.core.request.IncomingRequest;
import dev.chartermcp.core.request.RequestRefusedException;
import static java.util.Objects.requireNonNullElse;

import dev.chartermcp.core.settings.AllowedOrigins;
import dev.chartermcp.core.request.Hosts;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.util.AsciiString;
import java.util.Arrays;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Keeps other sites' pages out: the Host check against DNS rebinding, the Origin check, CORS and security headers. */
final class BrowserGuard {
    private static final AsciiString CONTENT_TYPE_OPTIONS = AsciiString.cached("X-Content-Type-Options");
    private static final String ALLOWED_HEADERS =
            "Authorization, Content-Type, Accept, MCP-Protocol-Version, Mcp-Method,"
                    + " Mcp-Name, Mcp-Session-Id, Last-Event-ID, X-API-Key, traceparent, tracestate";

    /** Probes and scrapers call these by whatever address they have, and no page learns anything from them. */
    private static final Pattern OPERATIONAL = Pattern.compile("/metrics|/health(/.*)?|/[^/]+/health");

    /** Any web client must be able to sign in. These use no cookie, so a foreign page gains nothing. */
    private static final Pattern OPEN_TO_ALL =
            Pattern.compile("/\\.well-known/.*|/oauth/(register|token|revoke|userinfo|jwks)");

    private BrowserGuard() {}

    /** Adds the response's headers, and throws a {@link RequestRefusedException} if the request may not go on. */
    static void check(IncomingRequest incoming, AllowedOrigins origins, HttpHeaders response) {
        response.set(CONTENT_TYPE_OPTIONS, "nosniff");
        String publicUrl = incoming.settings().publicUrl();
        if (publicUrl != null && publicUrl.startsWith("https:")) {
            response.set("Strict-Transport-Security", "max-age=31536000");
        }
        String origin = incoming.header(HttpHeaderNames.ORIGIN);
        if (origin != null) {
            checkOrigin(incoming, origin, origins, response);
        }
        checkHost(incoming);
    }

    static boolean isPreflight(IncomingRequest incoming) {
        return incoming.request().method().equals(HttpMethod.OPTIONS);
    }

    private static void checkHost(IncomingRequest incoming) {
        Set<String> allowed = incoming.settings().allowedHosts();
        String host = incoming.host();
        boolean accepted = allowed == null
                ? host.isEmpty() || Hosts.isAuthority(host)
                : Hosts.isLoopback(host) || allowed.contains(Hosts.withoutPort(host));
        if (!accepted && !OPERATIONAL.matcher(incoming.path()).matches()) {
            throw new RequestRefusedException(
                    403,
                    "HOST_NOT_ALLOWED",
                    "This server does not answer to that host name. Set PUBLIC_URL to the URL that clients use,"
                            + " or add the name to ALLOWED_HOSTS.");
        }
    }

    private static void checkOrigin(IncomingRequest incoming, String origin, AllowedOrigins origins, HttpHeaders response) {
        response.add("Vary", "Origin");
        if (!origins.allow(origin)
                && !origin.equals(incoming.origin())
                && !OPEN_TO_ALL.matcher(incoming.path()).matches()) {
            throw new RequestRefusedException(
                    403, "ORIGIN_NOT_ALLOWED", "Pages from this origin may not call the server. See CORS_ORIGINS.");
        }
        response.set("Access-Control-Allow-Origin", origins.any() ? "*" : origin);
        response.set("Access-Control-Expose-Headers", "WWW-Authenticate, Retry-After, X-Request-Id");
        if (isPreflight(incoming)) {
            response.set("Access-Control-Allow-Methods", "GET, POST, DELETE, OPTIONS");
            response.set("Access-Control-Allow-Headers", ALLOWED_HEADERS + parameterHeaders(incoming));
            response.set("Access-Control-Max-Age", "600");
        }
    }

    /** A client may mirror a tool's arguments into headers of its own naming. */
    private static String parameterHeaders(IncomingRequest incoming) {
        return Arrays.stream(requireNonNullElse(incoming.header("Access-Control-Request-Headers"), "")
                        .split(",", -1))
                .map(String::strip)
                .filter(name -> name.matches("(?i)mcp-param-[\\w-]+"))
                .map(name -> ", " + name)
                .collect(Collectors.joining());
    }
}
