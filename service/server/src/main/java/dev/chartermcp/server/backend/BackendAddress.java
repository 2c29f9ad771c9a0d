package dev.chartermcp.server.backend;

import java.net.URI;
import java.util.function.Supplier;

/** Where a backend is. An embedded one moves when another process takes it over, so this is asked each time. */
public interface BackendAddress {
    URI url();

    String credential();

    static BackendAddress of(Supplier<URI> url, Supplier<String> credential) {
        return new BackendAddress() {
            @Override
            public URI url() {
                return url.get();
            }

            @Override
            public String credential() {
                return credential.get();
            }
        };
    }
}
