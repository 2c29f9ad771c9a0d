package dev.chartermcp.core.catalogue;

import dev.chartermcp.core.settings.Settings;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The paths at which catalogues answer: each under {@code /mcp}. Where no host application has the other paths, each is
 * also served without it, as Nginx passes it on. */
@Component
public final class Endpoints {
    public static final String PREFIX = "/mcp";
    private static final Pattern NAMES_A_CATALOGUE = Pattern.compile("(?:/mcp)?/contracts/([^/]+).*|/([^/]+)/health");
    private static final List<String> LEGACY_METHODS = List.of("initialize", "tools/list", "tools/call");

    /** {@code legacyMethod} is present on the old routes that name the method in their path. */
    public record Endpoint(
            ServedCatalogue catalogue, @Nullable String legacyMethod) {}

    /** The endpoints of one version of the catalogues. */
    private record Table(List<ServedCatalogue> served, Map<String, Endpoint> byPath) {}

    private final Catalogues catalogues;
    private final boolean standalone;
    private volatile Table table;

    Endpoints(Catalogues catalogues, Settings settings) {
        standalone = settings.standalone() != null;
        this.catalogues = catalogues;
        table = tableOf(catalogues.all());
    }

    /** The path that is a catalogue's own, whichever others are served. */
    public static String pathOf(String catalogue) {
        return PREFIX + "/" + catalogue;
    }

    /** {@code path} has no final slash. */
    @SuppressWarnings("ReferenceEquality") // The list is the same one until a reload.
    public @Nullable Endpoint at(String path) {
        Table known = table;
        List<ServedCatalogue> served = catalogues.all();
        if (known.served() != served) {
            known = tableOf(served);
            table = known;
        }
        return known.byPath().get(path);
    }

    /** The catalogue whose own endpoint is at {@code path}, which has no final slash. */
    public Optional<ServedCatalogue> catalogueAt(String path) {
        return Optional.ofNullable(at(path))
                .filter(endpoint -> endpoint.legacyMethod() == null)
                .map(Endpoint::catalogue);
    }

    /** Where a route that belongs under {@code /mcp} is served. */
    public List<String> pathsOf(String route) {
        return standalone ? List.of(route, PREFIX + route) : List.of(PREFIX + route);
    }

    /** The catalogue whose settings govern a path that is no endpoint: the one that it names, or else the first. */
    public ServedCatalogue ownerOf(String path) {
        Matcher named = NAMES_A_CATALOGUE.matcher(path);
        return named.matches()
                ? catalogues.named(named.group(named.group(1) == null ? 2 : 1)).orElse(catalogues.first())
                : catalogues.first();
    }

    private Table tableOf(List<ServedCatalogue> served) {
        Map<String, Endpoint> byPath = new HashMap<>();
        BiConsumer<String, Endpoint> add =
                (path, endpoint) -> pathsOf(path).forEach(each -> byPath.putIfAbsent(each, endpoint));
        add.accept("", new Endpoint(served.get(0), null));
        for (ServedCatalogue catalogue : served) {
            add.accept("/" + catalogue.name(), new Endpoint(catalogue, null));
            catalogue.contract().endpoints().forEach(name -> add.accept("/" + name, new Endpoint(catalogue, null)));
            if (!catalogue.contract().legacyRouteModes().isEmpty()) {
                LEGACY_METHODS.forEach(method -> add.accept("/" + method, new Endpoint(catalogue, method)));
            }
        }
        return new Table(served, byPath);
    }
}
