package dev.chartermcp.spi.contract;

import java.util.Comparator;
import java.util.List;

/** Where a server's catalogues come from, whether or not each is served. */
public interface CatalogueSource {
    /** The order of {@link #catalogues}. */
    Comparator<Catalogue> ORDER = Comparator.comparingInt(Catalogue::order).thenComparing(Catalogue::name);

    /** Every catalogue as it is now, the one with the lowest order first. */
    List<Catalogue> catalogues();

    /** Those that the build has left on the class path, which are read at once. */
    static CatalogueSource onClassPath(ClassLoader loader) {
        List<Catalogue> built = CatalogueIndex.toolInterfaces(loader).keySet().stream()
                .map(name -> Catalogue.load(name, loader))
                .sorted(ORDER)
                .toList();
        return () -> built;
    }
}
