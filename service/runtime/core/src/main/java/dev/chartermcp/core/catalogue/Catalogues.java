package dev.chartermcp.core.catalogue;

import dev.chartermcp.core.call.BoundAction;
import dev.chartermcp.core.call.ToolAction;
import static java.util.Objects.requireNonNull;

import dev.chartermcp.core.backend.Backend;
import dev.chartermcp.core.results.KeptResults;
import dev.chartermcp.core.settings.CatalogueSettings;
import dev.chartermcp.core.settings.Settings;
import dev.chartermcp.spi.CatalogueModule;
import dev.chartermcp.spi.contract.Binding;
import dev.chartermcp.spi.contract.Catalogue;
import dev.chartermcp.spi.contract.Tool;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.springframework.beans.factory.config.AutowireCapableBeanFactory;

/** The catalogues that this server serves. */
public final class Catalogues implements AutoCloseable {
    private final List<ServedCatalogue> all;
    private final Map<String, ServedCatalogue> byName = new HashMap<>();

    public Catalogues(
            Settings settings,
            Function<CatalogueSettings, Backend> backends,
            KeptResults kept,
            AutowireCapableBeanFactory beans) {
        all = settings.catalogues().stream()
                .map(catalogue -> {
                    Backend backend = backends.apply(catalogue);
                    return new ServedCatalogue(
                            catalogue, backend, kept, tool -> actionOf(tool, catalogue.contract(), beans));
                })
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

    private static ToolAction actionOf(Tool tool, Catalogue catalogue, AutowireCapableBeanFactory beans) {
        Binding binding = tool.binding();
        if (binding != null) {
            return new BoundAction(binding, catalogue.backend().operation(binding.operationId()), tool.readOnly());
        }
        return create(
                requireNonNull(
                        ClassPathCatalogues.module(catalogue.name()).handlers().get(tool.name())),
                beans);
    }

    private static <I, O> ToolAction create(CatalogueModule.Handler<I, O> handler, AutowireCapableBeanFactory beans) {
        return ToolAction.of(handler.input(), beans.createBean(handler.type()));
    }
}
