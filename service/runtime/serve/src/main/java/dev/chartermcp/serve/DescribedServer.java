package dev.chartermcp.serve;

import dev.chartermcp.codegen.description.Description;
import dev.chartermcp.core.request.Hosts;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The backend that a description names.
 *
 * @param trusted whether the description was fetched from that same origin. Anyone else's word must not decide where a
 *     credential goes
 */
record DescribedServer(String url, boolean trusted) {
    static @Nullable DescribedServer of(Description description) {
        List<String> servers = description.servers();
        return description
                .url()
                .flatMap(from ->
                        servers.stream().filter(server -> isOn(from, server)).findFirst())
                .map(server -> new DescribedServer(server, /* trusted= */ true))
                .orElse(servers.isEmpty() ? null : new DescribedServer(servers.get(0), /* trusted= */ false));
    }

    private static boolean isOn(URI origin, String server) {
        try {
            return Hosts.originOf(new URI(server)).equals(Hosts.originOf(origin));
        } catch (URISyntaxException noUrl) {
            return false;
        }
    }
}
