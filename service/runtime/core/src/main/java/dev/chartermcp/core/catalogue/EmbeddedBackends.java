package dev.chartermcp.core.catalogue;

import dev.chartermcp.core.backend.BackendAddress;
import java.util.Map;

/** The backends that this process provides, already started. */
public record EmbeddedBackends(Map<String, BackendAddress> byCatalogue) {
    public static final EmbeddedBackends NONE = new EmbeddedBackends(Map.of());
}
