package dev.chartermcp.oauth;

import dev.chartermcp.core.settings.Secret;
import dev.chartermcp.spi.Caller;
import org.jspecify.annotations.Nullable;

/**
 * Who a user has proved to be, and the means of checking later that it is still so.
 *
 * @param key the one that the user typed; absent if an identity provider vouched instead
 * @param providerToken that provider's refresh token, if it gave one
 */
public record SignedIn(
        Caller caller,
        @Nullable Secret key,
        @Nullable Secret providerToken,
        @Nullable ProviderAccount account) {

    /** One with no account at an identity provider. */
    public SignedIn(Caller caller, @Nullable Secret key, @Nullable Secret providerToken) {
        this(caller, key, providerToken, null);
    }
}
