package dev.chartermcp.pact.verify;

import java.net.URI;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * The backend under test.
 *
 * @param authHeader the header that carries the credential, if not {@code Authorization: Bearer}
 */
public record Provider(
        URI url, URI stateUrl, String credential, @Nullable String authHeader) {

    static final Duration TIMEOUT = Duration.ofSeconds(60);

    String redact(String text) {
        return text.replace(credential, "[secret]");
    }

    @Override
    public String toString() {
        return url.toString();
    }
}
