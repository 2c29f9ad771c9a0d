package dev.chartermcp.server.results;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chartermcp.common.Json;
import dev.chartermcp.spi.Caller;
import java.util.HexFormat;
import tools.jackson.databind.node.ArrayNode;

/** Whose a result is, as two opaque names. A user without an organisation is a tenant of its own. */
record Owner(String tenant, String caller) {
    static Owner of(Caller caller) {
        ArrayNode tenant = Json.array()
                .add(caller.catalogue())
                .add(caller.organizationId())
                .add(caller.organizationId() == null ? caller.userId() : null);
        return new Owner(
                nameOf(tenant),
                nameOf(tenant.deepCopy()
                        .add(caller.userId())
                        .add(caller.scopeType().wireName())));
    }

    private static String nameOf(ArrayNode parts) {
        return HexFormat.of()
                .formatHex(Fingerprints.sha256().digest(parts.toString().getBytes(UTF_8)), 0, 16);
    }
}
