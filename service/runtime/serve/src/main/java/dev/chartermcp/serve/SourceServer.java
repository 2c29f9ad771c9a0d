package dev.chartermcp.serve;

import static java.util.Objects.requireNonNull;

import dev.chartermcp.boot.standalone.CharterServer;
import dev.chartermcp.boot.standalone.Launch;
import dev.chartermcp.codegen.choice.Choice;
import dev.chartermcp.codegen.diagnostics.MisuseException;
import dev.chartermcp.codegen.diagnostics.Progress;
import dev.chartermcp.common.InvalidSettingsException;
import dev.chartermcp.core.auth.DevKey;
import dev.chartermcp.core.catalogue.Catalogues;
import dev.chartermcp.core.catalogue.EmbeddedBackends;
import dev.chartermcp.core.settings.Settings;
import dev.chartermcp.core.settings.SettingsReader;
import dev.chartermcp.spi.contract.Catalogue;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A server for one source. Outside production it follows the source's files. */
public final class SourceServer implements AutoCloseable {
    /**
     * What to serve.
     *
     * @param source a description's path or URL, a catalogue's folder, or a folder of them
     * @param name for a description's catalogue; by default its file's
     * @param url the backend's whole base URL
     * @param choice which of its operations or tools to serve
     */
    public record Options(
            String source, @Nullable String name, @Nullable String url, Choice choice) {
        /** For all that the source has. */
        public Options(String source, @Nullable String name, @Nullable String url) {
            this(source, name, url, Choice.ALL);
        }
    }

    private final FileWatch watch;
    private final List<String> summary;
    private final Launch launch;
    private final Settings settings;
    private final Reloader reloader;
    private final ServedContracts published = new ServedContracts();
    private @Nullable CharterServer server;

    /**
     * Reads the source and the settings, or throws a {@link MisuseException} or an {@link InvalidSettingsException}.
     *
     * @param out takes the lines that say what becomes of each reload
     */
    public SourceServer(Options options, Launch given, Progress progress, Consumer<String> out) throws IOException {

        ContractSource source = ContractSource.of(options.source(), options.name(), options.choice(), progress);
        watch = new FileWatch(source::files);
        Reading first = source.read();
        if (!first.lint().isClean()) {
            throw new MisuseException(first.lint().report());
        }
        launch = withLocalUser(
                BackendUrl.settle(given.serving(SourceApplication.class, first.catalogues()), first, options.url()));
        settings = launch.settings(Set.of());
        summary = ReadingSummary.of(first, settings);
        reloader = new Reloader(source, launch, first, published, out);
    }

    public Launch launch() {
        return launch;
    }

    public Settings settings() {
        return settings;
    }

    /** What is not served, and why. */
    public List<String> summary() {
        return summary;
    }

    /** Blocks until it serves. */
    public CharterServer start() {
        server = launch.start(settings, EmbeddedBackends.NONE, List.of(reloader, published));
        if (!settings.production()) {
            watch.start(this::reload);
        }
        return server;
    }

    /** Reads the source again, and serves it if it is sound. It blocks. */
    public void reload() {
        reloader.reloadInto(requireNonNull(server).bean(Catalogues.class));
    }

    @Override
    public void close() {
        watch.close();
        if (server != null) {
            server.close();
        }
    }

    /** Over stdio and outside production, the caller is by default the local user, as with the local key. */
    private static Launch withLocalUser(Launch launch) {
        SettingsReader reader = launch.reader();
        Launch named = launch;
        for (Catalogue catalogue : reader.catalogues()) {
            if (!reader.properties().inProduction()
                    && reader.properties().of(catalogue.name()).userId() == null) {
                named = named.withVariable(Catalogue.settingPrefix(catalogue.name()) + "USER_ID", DevKey.USER);
            }
        }
        return named;
    }
}
