package dev.chartermcp.core.request;

import dev.chartermcp.spi.Caller;

/** Who shares memory and backend places: an organisation, or a user where the catalogue has none. */
public final class Tenants {
    private Tenants() {}

    /** No id holds a line break, so two tenants never share a name. */
    public static String of(Caller caller) {
        return caller.organizationId() == null
                ? caller.catalogue() + "\n\n" + caller.userId()
                : caller.catalogue() + "\n" + caller.organizationId();
    }
}
