package dev.chartermcp.spi;

import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Who is calling. It is built once from a credential and never from tool arguments.
 *
 * @param organizationId absent for the service key without a tenant, and in a catalogue that has only users
 * @param userId absent only for the service key without a tenant
 * @param scopes which of the tools' scopes the credential grants
 */
public record Caller(
        String catalogue,
        @Nullable String organizationId,
        @Nullable String userId,
        ScopeType scopeType,
        Set<Scope> scopes) {

    public Caller {
        scopes = Set.copyOf(scopes);
    }

    public boolean hasTenant() {
        return userId != null;
    }

    /** Whether the caller sees a whole organisation's data or one user's. */
    public enum ScopeType {
        USER,
        ORGANIZATION;

        public String wireName() {
            return name().toLowerCase(Locale.ROOT);
        }
    }
}
