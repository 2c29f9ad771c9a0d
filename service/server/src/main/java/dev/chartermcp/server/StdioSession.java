package dev.chartermcp.server;

import static java.util.Objects.requireNonNull;

import dev.chartermcp.mcp.stdio.Stdio;
import dev.chartermcp.server.auth.ClientKeys;
import dev.chartermcp.server.auth.DevKey;
import dev.chartermcp.server.observe.Trace;
import dev.chartermcp.server.settings.StdioSettings;
import dev.chartermcp.server.tools.Admission;
import dev.chartermcp.server.tools.Catalogues;
import dev.chartermcp.server.tools.ServedCatalogue;
import dev.chartermcp.server.tools.Surfaces;
import dev.chartermcp.spi.Caller;
import dev.chartermcp.spi.Scope;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** Serves the one client that started this process. It is not rate limited, having no one to crowd out. */
@Component
final class StdioSession {
    private final Catalogues catalogues;
    private final Surfaces surfaces;
    private final ClientKeys keys;

    StdioSession(Catalogues catalogues, Surfaces surfaces, ClientKeys keys) {
        this.catalogues = catalogues;
        this.surfaces = surfaces;
        this.keys = keys;
    }

    /** Returns when the input has ended and the last request is answered. */
    void serve(StdioSettings settings, InputStream in, OutputStream out) throws IOException {
        ServedCatalogue catalogue = catalogues.first();
        Mono<Caller> caller = Mono.defer(() -> identify(settings, catalogue)).map(Caller::asLocal);
        // Asked again for each request, so that revoking the key ends the session's access.
        Admission stillValid = tool -> caller.then();
        new Stdio(surfaces.of(catalogue, requireNonNull(caller.block()), Trace::start, stillValid)).serve(in, out);
    }

    private Mono<Caller> identify(StdioSettings settings, ServedCatalogue catalogue) {
        if (settings.key() != null) {
            return keys.owner(settings.key().value(), catalogue, Trace.start());
        }
        return Mono.just(
                settings.userId() == null
                        ? DevKey.caller(catalogue)
                        : Caller.user(catalogue.name(), settings.userId(), Scope.ALL));
    }
}
