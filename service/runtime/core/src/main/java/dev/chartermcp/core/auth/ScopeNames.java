package dev.chartermcp.core.auth;

import dev.chartermcp.core.catalogue.ServedCatalogue;
import dev.chartermcp.spi.Scope;
import java.util.Collection;
import java.util.List;
import java.util.Set;

/** A catalogue's scopes as OAuth names them, such as {@code notes:read}. */
public final class ScopeNames {
    private ScopeNames() {}

    public static List<String> of(String catalogue, Set<Scope> scopes) {
        return scopes.stream()
                .sorted()
                .map(scope -> catalogue + ":" + scope.wireName())
                .toList();
    }

    /** The names of {@link #neededBy}. */
    public static List<String> of(ServedCatalogue catalogue) {
        return of(catalogue.name(), neededBy(catalogue));
    }

    /** What the catalogue's enabled tools need. */
    public static Set<Scope> neededBy(ServedCatalogue catalogue) {
        return catalogue.settings().tools().stream().anyMatch(tool -> tool.scope() == Scope.WRITE)
                ? Scope.ALL
                : Set.of(Scope.READ);
    }

    /** Those of {@code names} that are the catalogue's. Writing includes reading. */
    public static Set<Scope> parse(Collection<String> names, String catalogue) {
        if (names.contains(catalogue + ":" + Scope.WRITE.wireName())) {
            return Scope.ALL;
        }
        return names.contains(catalogue + ":" + Scope.READ.wireName()) ? Set.of(Scope.READ) : Set.of();
    }
}
