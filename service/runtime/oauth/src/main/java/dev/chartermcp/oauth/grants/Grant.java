package dev.chartermcp.oauth.grants;

import dev.chartermcp.oauth.ProviderAccount;
import dev.chartermcp.oauth.SignedIn;
import dev.chartermcp.spi.Caller;
import org.jspecify.annotations.Nullable;

/**
 * One user's approval of one client. What it holds of a {@link SignedIn} is sealed by its {@link GrantKey}.
 *
 * @param caller who it acts as, and with which scopes at most
 * @param account absent unless an identity provider vouched for the user
 * @param revision how many times {@code caller} has changed
 */
record Grant(
        String id,
        String clientId,
        boolean refreshes,
        Caller caller,
        long signedInAt,
        @Nullable String sealedKey,
        @Nullable String sealedProviderToken,
        @Nullable ProviderAccount account,
        int revision) {

    Grant withProviderToken(String sealed) {
        return new Grant(id, clientId, refreshes, caller, signedInAt, sealedKey, sealed, account, revision);
    }

    Grant confirmedAs(Caller now, ProviderAccount known) {
        return new Grant(
                id,
                clientId,
                refreshes,
                now,
                signedInAt,
                sealedKey,
                sealedProviderToken,
                known,
                now.equals(caller) ? revision : revision + 1);
    }
}
