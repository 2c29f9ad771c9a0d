package dev.chartermcp.catalogues.ignitionrag.revisions;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;

/** Opens a reply that may carry an {@code ETag}. */
public final class Versioned {
    private Versioned() {}

    public static <R> R body(ResponseEntity<R> reply) {
        return requireNonNull(reply.getBody(), "The backend client refuses a reply that lacks its body");
    }

    /** A weak tag, which web frameworks and compressing proxies add unasked, can never satisfy {@code If-Match}. */
    static @Nullable String version(ResponseEntity<?> reply) {
        String tag = reply.getHeaders().getETag();
        return tag == null || tag.startsWith("W/") ? null : tag;
    }
}
