package dev.chartermcp.embedded.ignitionrag.executions;

import dev.chartermcp.embedded.ApiException;
import dev.chartermcp.embedded.ignitionrag.tenancy.Tenant;
import java.util.HashMap;
import java.util.Map;

/** Counts each organisation's runs in progress, so that one at its limit holds up no other. */
final class RunSlots {
    private static final int PER_ORGANIZATION = 200;

    private final Map<String, Integer> taken = new HashMap<>();

    synchronized void take(Tenant tenant) {
        if (taken.getOrDefault(tenant.organizationId(), 0) == PER_ORGANIZATION) {
            throw new ApiException(
                    403,
                    "LIMIT_EXCEEDED",
                    "The organisation has %d runs in progress, which is the limit. Wait for one to end, or cancel one."
                            .formatted(PER_ORGANIZATION));
        }
        taken.merge(tenant.organizationId(), 1, Integer::sum);
    }

    synchronized void release(Tenant tenant) {
        taken.computeIfPresent(tenant.organizationId(), (organization, count) -> count == 1 ? null : count - 1);
    }
}
