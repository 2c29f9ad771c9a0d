package dev.chartermcp.core.catalogue;

import dev.chartermcp.core.backend.Backend;
import dev.chartermcp.core.settings.CatalogueSettings;
import dev.chartermcp.core.settings.Settings;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** The catalogues that this server serves. */
public final class Catalogues implements AutoCloseable {
    private final List<ServedCatalogue> all;
    private final Map<String, ServedCatalogue> byName = new HashMap<>();

    public Catalogues(Settings settings, Function<CatalogueSettings, Backend> backends) {
        all = settings.catalogues().stream()
                .map(catalogue -> new ServedCatalogue(catalogue, backends.apply(catalogue)))
                .toList();
        all.forEach(catalogue -> byName.put(catalogue.name(), catalogue));
    }

    public List<ServedCatalogue> all() {
        return all;
    }

    /** The one at the root URL. */
    public ServedCatalogue first() {
        return all.get(0);
    }

    public Optional<ServedCatalogue> named(String name) {
        return Optional.ofNullable(byName.get(name));
    }

    @Override
    public void close() {
        all.forEach(catalogue -> catalogue.backend().close());
    }
}
