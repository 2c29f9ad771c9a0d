package dev.chartermcp.oauth.connect;

import dev.chartermcp.core.backend.UserTokenEndpoint;
import dev.chartermcp.core.settings.Secret;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** What a connection holds, sealed. The times are in milliseconds of the epoch. */
record Tokens(Secret access, @Nullable Secret refresh, long renewAt, long usableUntil) {

    private static final long EARLY = Duration.ofMinutes(1).toMillis();
    private static final long SLACK = Duration.ofSeconds(5).toMillis();

    /** A server that gives no new refresh token goes on honouring the {@code earlier} one. */
    static Tokens of(UserTokenEndpoint.Issued issued, @Nullable Secret earlier, long askedAt) {
        Secret refresh = issued.refresh() == null ? earlier : issued.refresh();
        if (issued.lifetime() == null) {
            return new Tokens(issued.access(), refresh, Long.MAX_VALUE, Long.MAX_VALUE);
        }
        long lifetime = issued.lifetime().toMillis();
        return new Tokens(
                issued.access(),
                refresh,
                askedAt + lifetime - Math.min(EARLY, lifetime / 2),
                askedAt + lifetime - Math.min(SLACK, lifetime / 10));
    }
}
