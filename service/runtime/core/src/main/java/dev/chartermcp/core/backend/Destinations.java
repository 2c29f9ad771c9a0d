package dev.chartermcp.core.backend;

import dev.chartermcp.core.settings.CatalogueSettings;
import dev.chartermcp.core.settings.RemoteBackend;
import dev.chartermcp.spi.ToolException;
import dev.chartermcp.spi.contract.BackendContract;
import dev.chartermcp.spi.contract.Operation;
import java.net.URI;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;

/** Where each operation of one version of a catalogue is sent: to its backend's URL, or to a server of its own. */
final class Destinations {
    private final Connections usual;
    private final Map<String, Supplier<Connections>> own = new HashMap<>();

    Destinations(CatalogueSettings settings, BackendLink link) {
        RemoteBackend remote = settings.remote();
        usual = remote == null ? link.embedded() : link.at(remote.url());
        if (remote != null) {
            for (BackendContract.Server server : settings.contract().backend().servers()) {
                URI url = remote.servers().get(server);
                Supplier<Connections> there = () -> {
                    if (url == null) {
                        throw notSet(server, server.setting(settings.name()));
                    }
                    return link.at(url);
                };
                server.operations().forEach(operation -> own.put(operation, there));
            }
        }
    }

    /** A {@link ToolException} if its server is one that only the API's description names. */
    Connections of(Operation operation) {
        Supplier<Connections> there = own.get(operation.id());
        return there == null ? usual : there.get();
    }

    private static ToolException notSet(BackendContract.Server server, String setting) {
        return new ToolException(
                "BACKEND_NOT_CONFIGURED",
                "This operation has a server of its own, and %s is not set. Nothing was sent.".formatted(setting),
                "Ask the operator to set it. The API's description suggests %s=%s, and the backend's credentials would go there."
                        .formatted(setting, server.url()));
    }
}
