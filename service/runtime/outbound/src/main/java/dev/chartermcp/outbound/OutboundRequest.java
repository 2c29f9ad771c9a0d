package dev.chartermcp.outbound;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Collections;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/**
 * What to send, and how much to put up with. Unless changed: 20 seconds, 5 MB and no redirects.
 *
 * @param timeout for the whole exchange, look-ups and redirects included
 * @param maxBytes of the reply, once decompressed
 * @param maxRedirects with 0, a redirect is handed back like any other reply
 */
public record OutboundRequest(
        String method,
        String url,
        Map<String, String> headers,
        String body,
        Duration timeout,
        int maxBytes,
        int maxRedirects) {

    public static OutboundRequest get(String url) {
        return of("GET", url);
    }

    public static OutboundRequest of(String method, String url) {
        return new OutboundRequest(
                method.toUpperCase(Locale.ROOT), url, Map.of(), "", Duration.ofSeconds(20), 5_000_000, 0);
    }

    public OutboundRequest withHeader(String name, String value) {
        Map<String, String> more = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        more.putAll(headers);
        more.put(name, value);
        return new OutboundRequest(
                method, url, Collections.unmodifiableMap(more), body, timeout, maxBytes, maxRedirects);
    }

    public OutboundRequest withBody(String contentType, String text) {
        return new OutboundRequest(method, url, headers, text, timeout, maxBytes, maxRedirects)
                .withHeader("Content-Type", contentType);
    }

    public OutboundRequest withTimeout(Duration limit) {
        return new OutboundRequest(method, url, headers, body, limit, maxBytes, maxRedirects);
    }

    public OutboundRequest withMaxBytes(int limit) {
        return new OutboundRequest(method, url, headers, body, timeout, limit, maxRedirects);
    }

    public OutboundRequest withMaxRedirects(int limit) {
        return new OutboundRequest(method, url, headers, body, timeout, maxBytes, limit);
    }

    ByteBuffer bodyBytes() {
        return StandardCharsets.UTF_8.encode(body);
    }

    /** The request that a redirect asks for. Any header may hold a credential, so few cross to another origin. */
    OutboundRequest redirected(int status, Target from, Target to) {
        boolean becomesGet = status == 303 ? !method.equals("HEAD") : status < 303 && method.equals("POST");
        Map<String, String> kept = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        kept.putAll(headers);
        if (!from.origin().equals(to.origin())) {
            kept.keySet().removeIf(name -> !name.matches("(?i)accept|content-type|user-agent"));
        }
        return new OutboundRequest(
                becomesGet ? "GET" : method, to.url(), kept, becomesGet ? "" : body, timeout, maxBytes, maxRedirects);
    }

    /** Leaves out the URL, headers and body, which may hold secrets. */
    @Override
    public String toString() {
        return "OutboundRequest[" + method + "]";
    }
}
