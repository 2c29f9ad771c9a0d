package dev.chartermcp.codegen.reference;

import dev.chartermcp.codegen.model.CatalogueContract;
import dev.chartermcp.codegen.settings.ServerSettings;
import dev.chartermcp.codegen.text.Markdown;
import dev.chartermcp.spi.contract.Catalogue;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** The page of settings. */
public record SettingsReference(ServerSettings settings, List<CatalogueContract> catalogues) {
    public static final String PAGE = "docs/settings.md";

    /** The page as the server prints it. */
    public String markdown() {
        StringBuilder page = new StringBuilder("# Settings\n\n")
                .append(settings.introduction())
                .append("\n\n## Backends\n\n");
        page.append(
                "A catalogue is served if its URL is set. Its credential is sent as the catalogue says, or else as a Bearer token, or exactly as\ngiven in the header that the third setting names. The limits are the defaults of the last three [rate limits](#rate-limits).\n\n");
        page.append(Markdown.table(
                List.of("Catalogue", "URL", "Credential", "Header", "Port", "Limits: global, tool, AI"),
                catalogues.stream().map(SettingsReference::row)));
        catalogues.stream()
                .map(CatalogueContract::manifest)
                .filter(manifest -> !manifest.modes().isEmpty())
                .forEach(manifest -> page.append("\n%s chooses the mode of %s: %s. The first is the default.\n"
                        .formatted(
                                Markdown.code(manifest.modeSetting()),
                                Markdown.text(manifest.title()),
                                manifest.modes().stream().map(Markdown::code).collect(Collectors.joining(" or ")))));
        settings.sections()
                .forEach((title, rows) -> page.append("\n## " + title + "\n\n")
                        .append(Markdown.table(
                                List.of("Setting", "Default", "Meaning"),
                                rows.stream()
                                        .map(setting -> List.of(
                                                Markdown.code(setting.name()),
                                                setting.fallback(),
                                                setting.meaning())))));
        return page.toString();
    }

    /** The page as {@link #PAGE} holds it. */
    public String page() {
        return Reference.page(ServerSettings.RUNTIME_FILE + " and " + ServerSettings.REPOSITORY_FILE, markdown());
    }

    private static List<String> row(CatalogueContract catalogue) {
        Catalogue manifest = catalogue.manifest();
        Catalogue.Defaults limits = manifest.defaults();
        List<String> row = new ArrayList<>(List.of(Markdown.text(manifest.title())));
        catalogue.settings().forEach(setting -> row.add(Markdown.code(setting)));
        row.add(String.valueOf(manifest.port()));
        row.add("%d, %d, %d".formatted(limits.rateLimitGlobal(), limits.rateLimitTool(), limits.rateLimitAi()));
        return row;
    }
}
