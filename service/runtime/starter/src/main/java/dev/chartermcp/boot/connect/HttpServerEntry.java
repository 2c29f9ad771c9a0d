package dev.chartermcp.boot.connect;

import org.jspecify.annotations.Nullable;

/**
 * A catalogue as a client reaches it over HTTP.
 *
 * @param key absent if the client is to sign its user in
 */
public record HttpServerEntry(
        String name, String url, @Nullable String key) {
    /** Stands for a key that the reader has to get elsewhere. */
    public static final String YOUR_KEY = "<your key>";

    @Override
    public String toString() {
        return name + " at " + url;
    }
}
