package dev.chartermcp.core.settings;

import dev.chartermcp.core.catalogue.ClassPathCatalogues;
import dev.chartermcp.common.Variables;
import dev.chartermcp.common.InvalidSettingsException;
import dev.chartermcp.outbound.Outbound;
import dev.chartermcp.spi.contract.BackendContract;
import dev.chartermcp.spi.contract.Catalogue;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The server's settings.
 *
 * @param catalogues those that are served, the one at the root URL first
 * @param environment for a setting that only one catalogue's handlers know
 */
public record Settings(
        boolean production,
        StoreSettings store,
        List<CatalogueSettings> catalogues,
        HttpSettings http,
        OAuthSettings oauth,
        Outbound outbound,
        @Nullable StdioSettings stdio,
        ObservabilitySettings observability,
        Variables variables) {

    /**
     * Reads every setting, or throws {@link InvalidSettingsException} with all that is wrong.
     *
     * @param embedded the catalogues whose backend this process provides
     */
    public static Settings read(Variables variables, Set<String> embedded) {
        List<Catalogue> installed = ClassPathCatalogues.contracts();
        ToolSelection.checkNames(variables, installed);
        boolean overStdio = variables
                .choice("MCP_TRANSPORT", "http", List.of("http", "stdio"))
                .equals("stdio");
        List<Catalogue> configured = installed.stream()
                .filter(one -> embedded.contains(one.name()) || RemoteBackend.attempted(variables, one))
                .toList();
        List<CatalogueSettings> served = (overStdio ? StdioSettings.choose(variables, configured) : configured)
                .stream()
                        .flatMap(catalogue ->
                                CatalogueSettings.read(variables, catalogue, embedded.contains(catalogue.name()))
                                        .stream())
                        .toList();
        if (configured.isEmpty()) {
            variables.problem("No backend is configured. Set "
                    + installed.stream().map(Settings::backendSettingsOf).collect(Collectors.joining(", or "))
                    + ".");
        }
        StdioSettings stdio = overStdio && !served.isEmpty() ? StdioSettings.read(variables, served.get(0)) : null;
        Catalogue first = served.isEmpty() ? installed.get(0) : served.get(0).contract();
        var settings = new Settings(
                variables.production(),
                StoreSettings.read(variables),
                served,
                HttpSettings.read(variables, first.port()),
                OAuthSettings.read(variables, !overStdio),
                new Outbound(variables),
                stdio,
                ObservabilitySettings.read(variables),
                variables);
        variables.check();
        return settings;
    }

    /** What {@code check-config} prints. */
    public String summary() {
        return catalogues.stream()
                .map(catalogue -> "%s (%s)".formatted(catalogue.name(), catalogue.summary()))
                .collect(Collectors.joining(", ", "The settings are valid. They serve ", "."));
    }

    private static String backendSettingsOf(Catalogue catalogue) {
        BackendContract backend = catalogue.backend();
        return "%s and %s for %s".formatted(backend.urlSetting(), backend.credentialSetting(), catalogue.title());
    }
}
