package dev.chartermcp.core.auth;

import dev.chartermcp.core.backend.UserCredential;
import dev.chartermcp.core.catalogue.ServedCatalogue;
import dev.chartermcp.core.request.RequestRefusedException;
import dev.chartermcp.core.request.Trace;
import dev.chartermcp.spi.Caller;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/** Whoever can say whose a key is: a backend, or this server's own store. */
public interface KeyIssuer {
    default int longestKey() {
        return 512;
    }

    /** Whether the key has the form of this issuer's keys for the catalogue. */
    boolean issued(String key, ServedCatalogue catalogue);

    /** The key's owner, or a {@link RequestRefusedException}. */
    Mono<Caller> owner(String key, ServedCatalogue catalogue, Trace trace);

    /**
     * What the owner's requests carry, if the key is their own at the backend.
     *
     * @param checkAgain makes the key's next use check it anew
     */
    default @Nullable UserCredential credentialOf(String key, ServedCatalogue catalogue, Runnable checkAgain) {
        return null;
    }

    /** For a backend that gave no verdict. */
    static RequestRefusedException cannotTell() {
        return RequestRefusedException.unavailable("Keys cannot be checked just now. Yours may well be valid.");
    }
}
