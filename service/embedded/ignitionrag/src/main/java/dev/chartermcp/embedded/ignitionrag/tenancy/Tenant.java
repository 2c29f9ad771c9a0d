package dev.chartermcp.embedded.ignitionrag.tenancy;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Map;

/**
 * Who a request acts for. Every row has an organisation and the user who made it.
 *
 * @param userScoped true to see that user's rows alone, false to see the whole organisation's
 */
public record Tenant(String organizationId, String userId, boolean userScoped) {
    /** The SQL condition for the rows that a tenant sees; bind it with {@link #params()}. */
    public static final String VISIBLE =
            "(organization_id = :organizationId AND (NOT :userScoped OR user_id = :userId))";

    /** An organisation as a whole, which stands as its own user. */
    public static Tenant organization(String organizationId) {
        return new Tenant(organizationId, organizationId, false);
    }

    public static Tenant user(String organizationId, String userId) {
        return new Tenant(organizationId, userId, true);
    }

    /** The one that made a row. */
    public static Tenant in(ResultSet row) throws SQLException {
        return new Tenant(row.getString("organization_id"), row.getString("user_id"), row.getBoolean("user_scoped"));
    }

    public Map<String, ?> params() {
        return Map.of("organizationId", organizationId, "userId", userId, "userScoped", userScoped);
    }

    public String scopeType() {
        return userScoped ? "user" : "organization";
    }
}
