package dev.chartermcp.core.settings;

import dev.chartermcp.core.request.Hosts;
import dev.chartermcp.spi.contract.Catalogue;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The web pages that may call a catalogue from a browser. */
public record AllowedOrigins(Set<String> listed, boolean loopback) {
    private static final String ANY = "*";

    static AllowedOrigins read(SettingsReader reader, Catalogue.Defaults defaults) {
        List<String> set = reader.properties().corsOrigins();
        Set<String> listed = new HashSet<>();
        for (String item : set.isEmpty() ? defaults.corsOrigins() : set) {
            String origin = Hosts.canonicalOrigin(item);
            if (!origin.equals(ANY) && !Hosts.isOrigin(origin)) {
                reader.problem("CORS_ORIGINS holds \"%s\"; each entry must be * or an origin such as https://claude.ai."
                        .formatted(item));
            }
            listed.add(origin);
        }
        return new AllowedOrigins(
                Set.copyOf(listed), set.isEmpty() && !reader.properties().inProduction());
    }

    public boolean any() {
        return listed.contains(ANY);
    }

    public boolean allow(String origin) {
        return any() || listed.contains(Hosts.canonicalOrigin(origin)) || (loopback && Hosts.isLoopbackOrigin(origin));
    }
}
