package dev.chartermcp.embedded.ignitionrag.keys;

import dev.chartermcp.embedded.ignitionrag.tenancy.Tenant;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a key once it has been handed out.
 *
 * @param id its first characters, by which its holder can recognise it
 */
public record ApiKey(
        String id,
        Tenant tenant,
        String createdAt,
        @Nullable String revokedAt) {}
