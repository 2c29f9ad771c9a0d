package dev.chartermcp.codegen.reference;

import dev.chartermcp.codegen.lint.SettingNames;
import dev.chartermcp.codegen.model.CatalogueContract;
import dev.chartermcp.codegen.source.Folders;
import dev.chartermcp.codegen.source.Source;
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

/** The page of settings. Their descriptions are written by hand, so they are held to the names that the code reads. */
public record SettingsReference(Source file, List<CatalogueContract> catalogues) {
    public static final String SOURCE = "service/settings.yaml";
    public static final String PAGE = "docs/settings.md";

    /** A name that is handed to an {@code Environment}, passed along with one, or kept in a constant for that. */
    private static final Pattern READ = Pattern.compile(
            "(?:environment\\s*\\.\\w+\\(|\\(\\s*environment,|SETTING =|settingName\\(\\w+,)\\s*\"([A-Z][A-Z0-9_]+)\"");

    public String page() {
        StringBuilder page = new StringBuilder("# Settings\n\n")
                .append(file.get("introduction").text())
                .append("\n## Backends\n\n");
        page.append(
                "A catalogue is served if its URL and credential are set. The credential is sent as a Bearer token, or in the header\nthat the third setting names. The limits are the defaults of the last three [rate limits](#rate-limits).\n\n");
        page.append(Markdown.table(
                List.of("Catalogue", "URL", "Credential", "Header", "Port", "Limits: global, tool, AI"),
                catalogues.stream().map(SettingsReference::row)));
        file.get("sections")
                .fields()
                .forEach((title, settings) -> page.append("\n## " + title + "\n\n")
                        .append(Markdown.table(
                                List.of("Setting", "Default", "Meaning"),
                                settings.elements().stream()
                                        .map(setting -> List.of(
                                                Markdown.code(setting.get("0").text()),
                                                setting.get("1").text(),
                                                setting.get("2").text())))));
        return Reference.page(SOURCE, page.toString());
    }

    /** A sentence for each setting that a module in {@code service} reads and the page lacks. */
    public List<String> undocumented(Path service) throws IOException {
        Set<String> known = new HashSet<>();
        catalogues.forEach(catalogue -> known.addAll(catalogue.settings()));
        file.get("sections")
                .fields()
                .values()
                .forEach(settings -> settings.elements()
                        .forEach(
                                setting -> known.add(setting.get("0").text().replace(SettingNames.ANY_CATALOGUE, ""))));
        List<String> missing = new ArrayList<>();
        for (Path java : Folders.list(service).stream()
                .flatMap(module -> Folders.filesUnder(module.resolve("src/main/java")))
                .toList()) {
            READ.matcher(Files.readString(java))
                    .results()
                    .map(read -> read.group(1))
                    .filter(known::add)
                    .forEach(name -> missing.add("%s reads %s. Describe it in %s.".formatted(java, name, SOURCE)));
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
