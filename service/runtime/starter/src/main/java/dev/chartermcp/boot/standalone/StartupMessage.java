package dev.chartermcp.boot.standalone;

import static java.util.Objects.requireNonNullElse;

import dev.chartermcp.common.Json;
import dev.chartermcp.core.auth.DevKey;
import dev.chartermcp.core.catalogue.Endpoints;
import dev.chartermcp.core.settings.CatalogueSettings;
import dev.chartermcp.core.settings.Settings;
import dev.chartermcp.oauth.provider.Broker;
import tools.jackson.databind.node.ObjectNode;

/** What a server prints once it listens: where, and how to connect. */
final class StartupMessage {
    private StartupMessage() {}

    static String of(Settings settings, int port) {
        String origin = requireNonNullElse(settings.http().publicUrl(), "http://localhost:" + port);
        var text = new StringBuilder("Charter %s is listening on port %d.%n".formatted(Version.current(), port));
        ObjectNode servers = Json.object();
        for (CatalogueSettings catalogue : settings.catalogues()) {
            String url = origin + (servers.isEmpty() ? "/mcp" : Endpoints.pathOf(catalogue.name()));
            text.append("  %s: %s (%s, %s backend)%n"
                    .formatted(
                            catalogue.contract().title(),
                            url,
                            catalogue.summary(),
                            catalogue.remote() == null ? "embedded" : "remote"));
            servers.putObject(catalogue.name())
                    .put("type", "http")
                    .put("url", url)
                    .putObject("headers")
                    .put("Authorization", "Bearer " + (catalogue.devKeyAllowed() ? DevKey.VALUE : "<your key>"));
        }
        if (settings.oauth().enabled()) {
            text.append("  Sign-in: give one of those URLs to a client as its connector URL%n".formatted());
        }
        if (settings.oauth().issuesTokens() && settings.oauth().provider() != null) {
            text.append("  Callback to register at the identity provider: %s%n".formatted(origin + Broker.CALLBACK));
        }
        text.append("  Data: %s%n".formatted(settings.store().dataDir()));
        if (!settings.production()) {
            text.append("%nPaste this into your MCP client's configuration:%n%n".formatted())
                    .append(Json.object().set("mcpServers", servers).toPrettyString())
                    .append(System.lineSeparator());
        }
        return text.toString();
    }
}
