package dev.chartermcp.core.catalogue;

import dev.chartermcp.core.backend.Backend;
import dev.chartermcp.core.settings.CatalogueSettings;
import dev.chartermcp.core.settings.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Function;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Sinks;

/** The catalogues that this server serves. A reload replaces them under the same names, so ask again for each request. */
public final class Catalogues implements AutoCloseable {

    private final boolean mayChange;
    private final Sinks.Many<String> replaced = Sinks.many().multicast().directBestEffort();
    private final List<Consumer<ServedCatalogue>> preparations = new CopyOnWriteArrayList<>();
    private volatile List<ServedCatalogue> all;

    /** Only if they {@code mayChange} are clients told to expect it. */
    public Catalogues(Settings settings, Function<CatalogueSettings, Backend> backends, boolean mayChange) {

        this.mayChange = mayChange;
        all = settings.catalogues().stream()
                .map(catalogue -> new ServedCatalogue(catalogue, backends.apply(catalogue)))
                .toList();
    }

    /** The same list until a reload. */
    public List<ServedCatalogue> all() {
        return all;
    }

    /** The one at the root URL. */
    public ServedCatalogue first() {
        return all.get(0);
    }

    public Optional<ServedCatalogue> named(String name) {
        for (ServedCatalogue catalogue : all) {
            if (catalogue.name().equals(name)) {
                return Optional.of(catalogue);
            }
        }
        return Optional.empty();
    }

    /** The name of each catalogue once it has been replaced; absent if none ever is. Request without bound. */
    public Optional<Flux<String>> changes() {
        return mayChange ? Optional.of(replaced.asFlux()) : Optional.empty();
    }

    /** Runs {@code preparation} on each catalogue now, and on each later one before it is served. What it throws stops that. */
    public void prepareEach(Consumer<ServedCatalogue> preparation) {
        all.forEach(preparation);
        preparations.add(preparation);
    }

    /**
     * Serves each of {@code versions} in place of the catalogue of its name: all of them, or none if it throws. Calls in
     * flight finish on the version that they began with. It blocks.
     */
    public synchronized void replace(List<CatalogueSettings> versions) {
        List<ServedCatalogue> next = new ArrayList<>(all);
        for (CatalogueSettings version : versions) {
            ServedCatalogue old = named(version.name()).orElseThrow();
            var catalogue = new ServedCatalogue(version, old.backend().reloaded(version));
            preparations.forEach(preparation -> preparation.accept(catalogue));
            next.set(next.indexOf(old), catalogue);
        }
        all = List.copyOf(next);
        versions.forEach(version -> replaced.emitNext(version.name(), (signal, noListener) -> false));
    }

    @Override
    public void close() {
        all.forEach(catalogue -> catalogue.backend().close());
    }
}
