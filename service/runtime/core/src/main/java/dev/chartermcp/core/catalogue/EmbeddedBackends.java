package dev.chartermcp.core.catalogue;

import static java.util.Objects.requireNonNull;

import dev.chartermcp.core.backend.BackendAddress;
import dev.chartermcp.core.settings.CatalogueSettings;
import dev.chartermcp.core.settings.RemoteBackend;
import java.util.Map;

/** The backends that this process provides, already started. */
public record EmbeddedBackends(Map<String, BackendAddress> byCatalogue) {
    public static final EmbeddedBackends NONE = new EmbeddedBackends(Map.of());

    /** Where a served catalogue's backend is, be it one of these or a remote one. */
    public BackendAddress addressOf(CatalogueSettings catalogue) {
        RemoteBackend remote = catalogue.remote();
        return remote == null
                ? requireNonNull(byCatalogue.get(catalogue.name()))
                : BackendAddress.of(
                        remote::url,
                        () -> remote.credential() == null
                                ? null
                                : remote.credential().value());
    }
}
