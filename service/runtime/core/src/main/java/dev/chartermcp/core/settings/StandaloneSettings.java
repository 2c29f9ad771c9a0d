package dev.chartermcp.core.settings;

import static java.util.Objects.requireNonNullElse;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What is Charter's to decide only where it is the whole process.
 *
 * @param metricsToken who may read the metrics
 * @param stdio present if it does not listen
 */
public record StandaloneSettings(
        InetAddress address,
        int port,
        String logLevel,
        @Nullable Secret metricsToken,
        @Nullable StdioSettings stdio) {

    /** {@code served} is empty only if the settings are about to be refused. */
    static StandaloneSettings read(SettingsReader reader, List<CatalogueSettings> served, boolean overStdio) {
        CharterProperties.Standalone given = reader.properties().standalone();
        boolean production = reader.properties().inProduction();
        String host = Optional.ofNullable(given.host())
                .or(() -> reader.springProperty("server.address", String.class))
                .orElse(production ? "0.0.0.0" : "127.0.0.1");
        int port = Optional.ofNullable(given.port())
                .or(() -> reader.springProperty("server.port", Integer.class))
                .orElse(served.isEmpty() ? 0 : served.get(0).contract().port());
        CharterProperties.LogLevel usual =
                production ? CharterProperties.LogLevel.WARN : CharterProperties.LogLevel.INFO;
        return new StandaloneSettings(
                addressOf(host, reader),
                port,
                requireNonNullElse(given.logLevel(), usual).name(),
                given.metricsToken(),
                overStdio && !served.isEmpty() ? StdioSettings.read(reader, served.get(0)) : null);
    }

    private static InetAddress addressOf(String host, SettingsReader reader) {
        try {
            return InetAddress.getAllByName(host)[0];
        } catch (UnknownHostException unknown) {
            reader.problem("MCP_HOST is \"%s\"; it must be an address such as 0.0.0.0.".formatted(host));
            return InetAddress.getLoopbackAddress();
        }
    }
}
