package dev.chartermcp.core.backend;

import java.net.URI;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Where a backend is. An embedded one moves when another process takes it over, so this is asked each time. */
public interface BackendAddress {
    URI url();

    /** Absent if the operator has set none. */
    @Nullable
    String credential();

    /** Whether a refused connection may only mean that the backend is changing hands. */
    default boolean moves() {
        return false;
    }

    static BackendAddress of(Supplier<URI> url, Supplier<@Nullable String> credential) {
        return of(url, credential, false);
    }

    static BackendAddress moving(Supplier<URI> url, Supplier<@Nullable String> credential) {
        return of(url, credential, true);
    }

    private static BackendAddress of(Supplier<URI> url, Supplier<@Nullable String> credential, boolean moves) {
        return new BackendAddress() {
            @Override
            public boolean moves() {
                return moves;
            }

            @Override
            public URI url() {
                return url.get();
            }

            @Override
            public @Nullable String credential() {
                return credential.get();
            }
        };
    }
}
