package dev.chartermcp.boot.page;

import org.springframework.http.CacheControl;
import org.springframework.http.HttpHeaders;

/** Keeps a page to itself: out of caches, frames and other sites' reach, and loading only what it names. */
public final class PageHeaders {
    private PageHeaders() {}

    /** {@code allowed} holds the directives of a content security policy for what the page may load. */
    public static void set(HttpHeaders headers, String allowed) {
        headers.setCacheControl(CacheControl.noStore());
        headers.set(
                "Content-Security-Policy",
                "default-src 'none'; " + allowed + "; img-src data:; base-uri 'none'; form-action 'none';"
                        + " frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types 'none'");
        headers.set("X-Frame-Options", "DENY");
        headers.set("Cross-Origin-Resource-Policy", "same-origin");
        headers.set("Referrer-Policy", "same-origin");
    }
}
