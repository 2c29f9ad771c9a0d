package dev.chartermcp.core.catalogue;

import dev.chartermcp.core.backend.Backend;
import dev.chartermcp.core.settings.CatalogueSettings;
import dev.chartermcp.spi.contract.Catalogue;
import dev.chartermcp.spi.contract.Tool;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/** One version of a catalogue as it is served: its contract, what the operator has set for it, and the way to its backend. */
public final class ServedCatalogue {
    private final CatalogueSettings settings;
    private final Backend backend;
    private final Set<String> enabled;
    private final Map<Class<?>, Object> derived = new ConcurrentHashMap<>();

    ServedCatalogue(CatalogueSettings settings, Backend backend) {
        this.settings = settings;
        this.backend = backend;
        this.enabled = settings.tools().stream().map(Tool::name).collect(Collectors.toUnmodifiableSet());
    }

    public String name() {
        return settings.name();
    }

    public Catalogue contract() {
        return settings.contract();
    }

    public CatalogueSettings settings() {
        return settings;
    }

    public Backend backend() {
        return backend;
    }

    /** Something that is worked out from this version once, and goes when the version does. */
    public <T> T derived(Class<T> type, Function<ServedCatalogue, T> derivation) {
        Object known = derived.get(type);
        return type.cast(known != null ? known : derived.computeIfAbsent(type, absent -> derivation.apply(this)));
    }

    /** Whether the tool of this name is switched on. */
    public boolean offers(String tool) {
        return enabled.contains(tool);
    }
}
