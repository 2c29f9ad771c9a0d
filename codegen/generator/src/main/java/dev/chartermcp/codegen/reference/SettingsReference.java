package dev.chartermcp.codegen.reference;

import dev.chartermcp.codegen.model.CatalogueContract;
import dev.chartermcp.codegen.settings.ServerSettings;
import dev.chartermcp.codegen.source.Folders;
import dev.chartermcp.codegen.text.Markdown;
import dev.chartermcp.spi.contract.Catalogue;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The page of settings. Their descriptions are written by hand, so they are held to the names that the code reads. */
public record SettingsReference(ServerSettings settings, List<CatalogueContract> catalogues) {
    public static final String PAGE = "docs/settings.md";

    /** A name that is handed to {@code Variables}, passed along with them, or kept in a constant for that. */
    private static final Pattern READ = Pattern.compile(
            "(?:variables\\s*\\.\\w+\\(|\\(\\s*variables,|SETTING =|settingName\\([\\w.()]+,)\\s*\"([A-Z][A-Z0-9_]+)\"");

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

    /** A sentence for each setting that a module under {@code service} reads and the page lacks. */
    public List<String> undocumented(Path service) throws IOException {
        Set<String> known = new HashSet<>();
        catalogues.forEach(catalogue -> known.addAll(catalogue.settings()));
        catalogues.forEach(catalogue -> known.add(catalogue.manifest().modeSetting()));
        settings.names().forEach(name -> known.add(name.replace(ServerSettings.ANY_CATALOGUE, "")));
        List<String> missing = new ArrayList<>();
        for (Path java : Folders.list(service).stream()
                .flatMap(group -> Stream.concat(Stream.of(group), Folders.list(group).stream()))
                .flatMap(module -> Folders.filesUnder(module.resolve("src/main/java")))
                .toList()) {
            String file = java.startsWith(service.resolve("runtime"))
                    ? ServerSettings.RUNTIME_FILE
                    : ServerSettings.REPOSITORY_FILE;
            READ.matcher(Files.readString(java))
                    .results()
                    .map(read -> read.group(1))
                    .filter(known::add)
                    .forEach(name -> missing.add("%s reads %s. Describe it in %s.".formatted(java, name, file)));
        }
        return missing;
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
