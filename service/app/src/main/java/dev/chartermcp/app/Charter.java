package dev.chartermcp.app;

import static java.util.Objects.requireNonNullElse;

import dev.chartermcp.boot.standalone.CharterServer;
import dev.chartermcp.boot.standalone.Launch;
import dev.chartermcp.common.Variables;
import dev.chartermcp.core.backend.BackendAddress;
import dev.chartermcp.core.catalogue.EmbeddedBackends;
import dev.chartermcp.core.settings.CatalogueSettings;
import dev.chartermcp.core.settings.CharterProperties;
import dev.chartermcp.core.settings.Settings;
import dev.chartermcp.core.settings.SettingsReader;
import dev.chartermcp.embedded.EmbeddedBackend;
import dev.chartermcp.embedded.host.BackendHandle;
import dev.chartermcp.embedded.host.BackendHost;
import dev.chartermcp.embedded.ignitionrag.IgnitionRagBackend;
import dev.chartermcp.embedded.miadi.MiadiBackend;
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

    public Charter(Settings settings, Launch launch) {
        Variables variables = variablesOf(launch);
        try {
            Map<String, BackendAddress> addresses = new HashMap<>();
            for (CatalogueSettings catalogue : settings.catalogues()) {
                if (catalogue.remote() == null) {
                    BackendHandle handle =
                            BackendHost.share(backend(catalogue.name()).orElseThrow(), variables);
                    backends.put(catalogue.name(), handle);
                    addresses.put(catalogue.name(), BackendAddress.moving(handle::url, handle::secret));
                }
            }
            server = launch.start(
                    settings,
                    new EmbeddedBackends(addresses),
                    backends.isEmpty() ? List.of() : List.of(Hooks.route(backends)));
        } catch (RuntimeException failure) {
            closeBackends();
            throw failure;
        }
    }

    /** Mixing real data with stand-in data would mislead, so it is all of the embedded backends or none. */
    public static Settings settings(Launch launch) {
        SettingsReader reader = launch.reader();
        Set<String> embedded = BACKENDS.stream().map(EmbeddedBackend::catalogue).collect(Collectors.toSet());
        boolean embed = !reader.properties().inProduction()
                && embedded.stream()
                        .allMatch(name -> reader.properties().of(name).url() == null);
        return Settings.read(reader, embed ? embedded : Set.of());
    }

    /** The embedded backends read variables only, so what they share with the server is given to them as it has read it. */
    static Variables variablesOf(Launch launch) {
        CharterProperties shared = launch.reader().properties();
        Map<String, String> variables = new HashMap<>(launch.variables());
        variables.put("DATA_DIR", shared.dataDir());
        variables.put("NODE_ENV", requireNonNullElse(shared.environment(), ""));
        variables.put("OUTBOUND_ALLOWED_HOSTS", String.join(",", shared.outboundAllowedHosts()));
        variables.put(
                "PLATFORM_MODE",
                requireNonNullElse(shared.of(IgnitionRagBackend.CATALOGUE).platformMode(), ""));
        return new Variables(variables);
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
