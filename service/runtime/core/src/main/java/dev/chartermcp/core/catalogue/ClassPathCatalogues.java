package dev.chartermcp.core.catalogue;

import dev.chartermcp.spi.CatalogueModule;
import dev.chartermcp.spi.contract.Catalogue;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.ServiceLoader;

/** The catalogues that this jar was built with, whether or not they are served. */
public final class ClassPathCatalogues {
    private record Installed(Catalogue contract, CatalogueModule module) {}

    private static final List<Installed> ALL =
            ServiceLoader.load(CatalogueModule.class, CatalogueModule.class.getClassLoader()).stream()
                    .map(ServiceLoader.Provider::get)
                    .map(module -> new Installed(module.catalogue(), module))
                    .sorted(Comparator.comparing(
                            Installed::contract,
                            Comparator.comparingInt(Catalogue::order).thenComparing(Catalogue::name)))
                    .toList();

    private ClassPathCatalogues() {}

    public static List<Catalogue> contracts() {
        return ALL.stream().map(Installed::contract).toList();
    }

    public static CatalogueModule module(String name) {
        return ALL.stream()
                .filter(installed -> installed.contract().name().equals(name))
                .findFirst()
                .orElseThrow()
                .module();
    }

    /** A setting of one catalogue, such as {@code MIADI_TOOLS_ENABLED} for the suffix {@code TOOLS_ENABLED}. */
    public static String settingName(Catalogue catalogue, String suffix) {
        return catalogue.name().toUpperCase(Locale.ROOT).replace('-', '_') + "_" + suffix;
    }
}
