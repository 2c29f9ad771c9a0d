package dev.chartermcp.core.settings;

import dev.chartermcp.common.InvalidSettingsException;
import dev.chartermcp.outbound.Outbound;
import dev.chartermcp.spi.contract.Catalogue;
import dev.chartermcp.spi.contract.CatalogueSource;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.util.unit.DataSize;

/**
 * The server's settings, checked against each other and against the catalogues.
 *
 * @param catalogues those that are served, the one at the root URL first
 * @param messageMemory the bytes of heap that all messages in flight may hold
 * @param standalone absent inside a host application
 */
public record Settings(
        boolean production,
        StoreSettings store,
        List<CatalogueSettings> catalogues,
        HttpSettings http,
        OAuthSettings oauth,
        Outbound outbound,
        ObservabilitySettings observability,
        long messageMemory,
        @Nullable StandaloneSettings standalone) {

    /** The settings inside a host application, or an {@link InvalidSettingsException} with all that is wrong. */
    public static Settings inHost(ConfigurableEnvironment environment, CatalogueSource catalogues) {
        return read(new SettingsReader(environment, catalogues, false), Set.of());
    }

    /**
     * Reads every setting, or throws {@link InvalidSettingsException} with all that is wrong.
     *
     * @param embedded the catalogues whose backend this process provides
     */
    public static Settings read(SettingsReader reader, Set<String> embedded) {
        CharterProperties given = reader.properties();
        ToolSelection.checkNames(reader);
        boolean overStdio = reader.isOverStdio();
        List<Catalogue> configured = reader.catalogues().stream()
                .filter(one -> embedded.contains(one.name()) || RemoteBackend.attempted(given.of(one.name())))
                .toList();
        if (configured.isEmpty()) {
            reader.problem(nothingToServe(reader.catalogues()));
        }
        List<CatalogueSettings> served = (overStdio ? StdioSettings.choose(reader, configured) : configured)
                .stream()
                        .flatMap(catalogue ->
                                CatalogueSettings.read(reader, catalogue, embedded.contains(catalogue.name())).stream())
                        .toList();
        var settings = new Settings(
                given.inProduction(),
                StoreSettings.read(reader),
                served,
                HttpSettings.read(reader),
                OAuthSettings.read(reader, !overStdio),
                new Outbound(given.outboundAllowedHosts(), reader::problem),
                ObservabilitySettings.read(reader),
                messageMemory(reader),
                reader.isStandalone() ? StandaloneSettings.read(reader, served, overStdio) : null);
        reader.check();
        return settings;
    }

    /** Present if the process serves the one client that started it. */
    public @Nullable StdioSettings stdio() {
        return standalone == null ? null : standalone.stdio();
    }

    /** What {@code check-config} prints. */
    public String summary() {
        return catalogues.stream()
                .map(catalogue -> "%s (%s)".formatted(catalogue.name(), catalogue.summary()))
                .collect(Collectors.joining(", ", "The settings are valid. They serve ", "."));
    }

    /** The rest of the heap is for kept results and for the collector to work in, or else is the host's. */
    private static long messageMemory(SettingsReader reader) {
        long eighth = Runtime.getRuntime().maxMemory() / 8;
        DataSize given = reader.properties().messageMemory();
        if (given == null) {
            return reader.isStandalone() ? 5 * eighth : eighth;
        }
        if (given.toBytes() > 6 * eighth) {
            reader.problem(reader.nameOf("charter.message-memory")
                    + " is over three quarters of the heap. Lower it, or raise -Xmx.");
        }
        return given.toBytes();
    }

    private static String nothingToServe(List<Catalogue> installed) {
        return installed.isEmpty()
                ? "There is no catalogue on the class path. The goal \"generate\" of charter-maven-plugin puts them there."
                : installed.stream()
                        .map(one -> "%s and %s for %s"
                                .formatted(
                                        one.backend().urlSetting(),
                                        one.backend().credentialSetting(),
                                        one.title()))
                        .collect(Collectors.joining(", or ", "No backend is configured. Set ", "."));
    }
}
