package dev.chartermcp.oauth.signin;

import org.jspecify.annotations.Nullable;

/**
 * A browser's wish to connect or disconnect a backend, until it has signed in. Like a {@link SignIn} it travels sealed, in a form
 * and then as the provider's {@code state}. Its fields have other names, so neither can pass for the other.
 *
 * @param verifier ties the provider's answer to it
 * @param inBrowser the hash of the cookie of the browser that began it
 * @param link absent to disconnect
 */
record ConnectionChange(
        String verifier,
        String inBrowser,
        long until,
        String ofCatalogue,
        @Nullable String link) {

    /** Starts the provider's {@code state}, which comes back to the same address as that of a sign-in. */
    static final String STATE_PREFIX = "connection.";
}
