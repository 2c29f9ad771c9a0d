package dev.chartermcp.core.results;

import dev.chartermcp.common.Digests;
import dev.chartermcp.common.Json;
import dev.chartermcp.core.request.Tenants;
import dev.chartermcp.spi.Caller;

/** Whose a result is, as two opaque names. */
record Owner(String tenant, String caller) {
    static Owner of(Caller caller) {
        String tenant = Tenants.of(caller);
        return new Owner(
                nameOf(tenant),
                nameOf(Json.array()
                        .add(tenant)
                        .add(caller.userId())
                        .add(caller.scopeType().wireName())
                        .toString()));
    }

    private static String nameOf(String text) {
        return Digests.sha256(text).substring(0, 32);
    }
}
