package dev.chartermcp.app;

import dev.chartermcp.common.Environment;
import dev.chartermcp.local.EmbeddedBackend;
import dev.chartermcp.local.host.BackendHandle;
import dev.chartermcp.local.host.BackendHost;
import dev.chartermcp.local.ignitionrag.IgnitionRagBackend;
import dev.chartermcp.local.miadi.MiadiBackend;
import dev.chartermcp.server.CharterServer;
import dev.chartermcp.server.EmbeddedBackends;
import dev.chartermcp.server.backend.BackendAddress;
import dev.chartermcp.server.settings.CatalogueSettings;
import dev.chartermcp.server.settings.InstalledCatalogues;
import dev.chartermcp.server.settings.Settings;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The server and, when no real backend is configured, the embedded ones. It reaches them over HTTP like any other. */
public final class Charter implements AutoCloseable {
    static final List<EmbeddedBackend> BACKENDS = List.of(new IgnitionRagBackend(), new MiadiBackend());

    private final Map<String, BackendHandle> backends = new LinkedHashMap<>();
    private final CharterServer server;

    public Charter(Settings settings, Environment environment) {
        try {
            Map<String, BackendAddress> addresses = new HashMap<>();
            for (CatalogueSettings catalogue : settings.catalogues()) {
                if (catalogue.remote() == null) {
                    BackendHandle handle =
                            BackendHost.share(backend(catalogue.name()).orElseThrow(), environment);
                    backends.put(catalogue.name(), handle);
                    addresses.put(catalogue.name(), BackendAddress.moving(handle::url, handle::secret));
                }
            }
            server = CharterServer.start(
                    settings,
                    new EmbeddedBackends(addresses),
                    backends.isEmpty() ? List.of() : List.of(Hooks.route(backends)));
        } catch (RuntimeException failure) {
            closeBackends();
            throw failure;
        }
    }

    /** Mixing real data with stand-in data would mislead, so it is all of the embedded backends or none. */
    public static Settings settings(Environment environment) {
        Set<String> embedded = BACKENDS.stream().map(EmbeddedBackend::catalogue).collect(Collectors.toSet());
        boolean embed = !environment.production()
                && InstalledCatalogues.contracts().stream()
                        .filter(contract -> embedded.contains(contract.name()))
                        .allMatch(contract -> environment
                                .text(contract.backend().urlSetting())
                                .isEmpty());
        return Settings.read(environment, embed ? embedded : Set.of());
    }

    public static Optional<EmbeddedBackend> backend(String catalogue) {
        return BACKENDS.stream()
                .filter(backend -> backend.catalogue().equalsIgnoreCase(catalogue))
                .findFirst();
    }

    /** Empty if a real backend serves that catalogue. */
    Optional<BackendHandle> embedded(String catalogue) {
        return Optional.ofNullable(backends.get(catalogue));
    }

    public CharterServer server() {
        return server;
    }

    @Override
    public void close() {
        server.close();
        closeBackends();
    }

    private void closeBackends() {
        backends.values().forEach(BackendHandle::close);
    }
}
