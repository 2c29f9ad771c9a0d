package dev.chartermcp.core.backend;

import dev.chartermcp.core.settings.CatalogueSettings;
import dev.chartermcp.core.settings.OAuthClient;
import dev.chartermcp.core.settings.RemoteBackend;
import dev.chartermcp.spi.contract.Catalogue;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import reactor.netty.resources.LoopResources;

/** What outlasts each version of a catalogue: the connections to its backend, and its tokens. */
final class BackendLink implements AutoCloseable {
    private final BackendAddress address;
    private final LoopResources loops;
    private final Network network;
    private final Connections embedded;
    private final Map<URI, Connections> remote = new ConcurrentHashMap<>();
    private final Map<OAuthClient, SharedToken> tokens = new ConcurrentHashMap<>();

    BackendLink(CatalogueSettings settings, BackendAddress address, LoopResources loops) {
        this.address = address;
        this.loops = loops;
        network = new Network(settings.remote());
        embedded = new Connections(address::url, network, loops);
    }

    BackendAddress address() {
        return address;
    }

    /** To wherever a backend that this process provides is at the time. */
    Connections embedded() {
        return embedded;
    }

    Connections at(URI url) {
        return remote.computeIfAbsent(url, absent -> new Connections(() -> url, network, loops));
    }

    /** Absent unless the operator has set an OAuth client. */
    @Nullable
    SharedToken tokenOf(CatalogueSettings settings) {
        RemoteBackend backend = settings.remote();
        if (backend == null || backend.client() == null) {
            return null;
        }
        return tokens.computeIfAbsent(
                backend.client(),
                client -> new SharedToken(endpointOf(client, settings).fetch(), System::nanoTime));
    }

    TokenEndpoint endpointOf(OAuthClient client, CatalogueSettings settings) {
        return new TokenEndpoint(
                client,
                at(client.tokenUrl()),
                Catalogue.settingPrefix(settings.name()),
                settings.contract().backend().errors(),
                new KnownSecrets(settings.remote(), List::of).all());
    }

    @Override
    public void close() {
        embedded.close();
        remote.values().forEach(Connections::close);
    }
}
