package dev.chartermcp.boot.standalone;

import static java.util.Objects.requireNonNullElse;

import dev.chartermcp.boot.connect.ClientSetups;
import dev.chartermcp.boot.connect.HttpServerEntry;
import dev.chartermcp.boot.console.ConsoleRoutes;
import dev.chartermcp.core.auth.DevKey;
import dev.chartermcp.core.auth.LocalKey;
import dev.chartermcp.core.catalogue.Catalogues;
import dev.chartermcp.core.catalogue.Endpoints;
import dev.chartermcp.core.settings.ActAs;
import dev.chartermcp.core.settings.CatalogueSettings;
import dev.chartermcp.core.settings.Secret;
import dev.chartermcp.core.settings.Settings;
import dev.chartermcp.oauth.connect.ConnectLinks;
import dev.chartermcp.oauth.provider.Broker;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * What a server prints once it listens: where, and how to connect.
 *
 * @param firstAtRoot false if which catalogue is first depends on what a folder holds today
 */
record StartupMessage(Settings settings, int port, @Nullable Secret localKey, boolean firstAtRoot) {

    static String of(Settings settings, CharterServer server) {
        return new StartupMessage(
                        settings,
                        server.port(),
                        server.bean(LocalKey.class).value().orElse(null),
                        server.bean(Catalogues.class).changes().isEmpty())
                .text();
    }

    String text() {
        String origin = requireNonNullElse(settings.http().publicUrl(), "http://localhost:" + port);
        var text = new StringBuilder("Charter %s is listening on port %d.%n".formatted(Version.current(), port));
        List<HttpServerEntry> servers = new ArrayList<>();
        for (CatalogueSettings catalogue : settings.catalogues()) {
            String url =
                    origin + (firstAtRoot && servers.isEmpty() ? Endpoints.PREFIX : Endpoints.pathOf(catalogue.name()));
            text.append("  %s: %s (%s, %s backend)%n"
                    .formatted(
                            catalogue.contract().title().replaceAll("[\\p{Cc}\\p{Cf}]+", " "),
                            url,
                            catalogue.summary(),
                            catalogue.remote() == null ? "embedded" : "remote"));
            if (!catalogue.toolsetsThatAreOff().isEmpty()) {
                text.append("    Toolsets that are off: %s. See TOOLS_ENABLED.%n"
                        .formatted(StringUtils.abbreviate(String.join(", ", catalogue.toolsetsThatAreOff()), 200)));
            }
            servers.add(new HttpServerEntry(catalogue.name(), url, keyFor(catalogue)));
        }
        if (settings.oauth().enabled()) {
            text.append("  Sign-in: give one of those URLs to a client as its connector URL%n".formatted());
        }
        if (settings.oauth().issuesTokens() && settings.oauth().provider() != null) {
            text.append("  Callback to register at the identity provider: %s%n".formatted(origin + Broker.CALLBACK));
        }
        settings.catalogues().stream()
                .filter(catalogue -> catalogue.actAs() instanceof ActAs.Connect)
                .forEach(catalogue -> text.append("  Callback to register at the backend of %s: %s%n"
                        .formatted(catalogue.name(), origin + ConnectLinks.callbackOf(catalogue.name()))));
        text.append("  Data: %s%n".formatted(settings.store().dataDir()));
        if (localKey != null) {
            text.append("  Console: %s%n".formatted(ConsoleRoutes.link(origin, localKey)));
        }
        if (!settings.production()) {
            text.append(
                    "%nPaste this into Claude Code's .mcp.json. For Claude Desktop, Cursor, VS Code, Gemini CLI or Codex, open %s.%n%n%s%n"
                            .formatted(
                                    localKey == null ? origin + Endpoints.PREFIX : "the console",
                                    ClientSetups.mcpJson(servers)));
        }
        return text.toString();
    }

    private String keyFor(CatalogueSettings catalogue) {
        if (catalogue.actAs() instanceof ActAs.OwnKey) {
            return HttpServerEntry.YOUR_KEY;
        }
        if (catalogue.devKeyAllowed()) {
            return DevKey.VALUE;
        }
        return localKey == null ? HttpServerEntry.YOUR_KEY : localKey.value();
    }
}
