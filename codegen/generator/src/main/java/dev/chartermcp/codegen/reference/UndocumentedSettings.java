package dev.chartermcp.codegen.reference;

import dev.chartermcp.codegen.model.CatalogueContract;
import dev.chartermcp.codegen.settings.ServerSettings;
import dev.chartermcp.codegen.source.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Holds the descriptions of settings, which are written by hand, to the names that the code reads. */
public record UndocumentedSettings(ServerSettings settings, List<CatalogueContract> catalogues) {
    /** A name that is handed to {@code Variables}, passed along with them, or kept in a constant for that. */
    private static final Pattern READ = Pattern.compile(
            "(?:variables\\s*\\.\\w+\\(|\\(\\s*variables,|SETTING =|settingName\\([\\w.()]+,)\\s*\"([A-Z][A-Z0-9_]+)\"");

    /** A sentence for each setting that a module under {@code service} reads and the page lacks. */
    public List<String> in(Path service) throws IOException {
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
}
