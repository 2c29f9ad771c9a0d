package dev.chartermcp.server.oauth.grants;

import dev.chartermcp.spi.Caller;
import org.jspecify.annotations.Nullable;

/**
 * One user's approval of one client.
 *
 * @param caller who it acts as, and with which scopes at most
 * @param sealedKey the key with which the user signed in, if that was how, sealed by a {@link GrantKey}
 */
record Grant(
        String id,
        String clientId,
        boolean refreshes,
        Caller caller,
        @Nullable String sealedKey) {}
