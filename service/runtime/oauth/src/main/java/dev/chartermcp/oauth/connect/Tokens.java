package dev.chartermcp.oauth.connect;

import dev.chartermcp.core.backend.SharedToken;
import dev.chartermcp.core.backend.UserTokenEndpoint;
import dev.chartermcp.core.settings.Secret;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** What a connection holds, sealed. The times are in milliseconds of the epoch. */
record Tokens(Secret access, @Nullable Secret refresh, long renewAt, long usableUntil) {

    /** A server that gives no new refresh token goes on honouring the {@code earlier} one. */
    static Tokens of(UserTokenEndpoint.Issued issued, @Nullable Secret earlier, long askedAt) {
        Secret refresh = issued.refresh() == null ? earlier : issued.refresh();
        Duration lifetime = issued.lifetime();
        if (lifetime == null) {
            return new Tokens(issued.access(), refresh, Long.MAX_VALUE, Long.MAX_VALUE);
        }
        return new Tokens(
                issued.access(),
                refresh,
                askedAt + SharedToken.renewAfter(lifetime).toMillis(),
                askedAt + SharedToken.usableFor(lifetime).toMillis());
    }
}
