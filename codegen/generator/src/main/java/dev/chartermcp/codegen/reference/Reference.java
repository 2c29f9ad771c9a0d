package dev.chartermcp.codegen.reference;

import dev.chartermcp.codegen.archive.Archive;
import dev.chartermcp.codegen.diagnostics.Rule;
import dev.chartermcp.codegen.model.CatalogueContract;
import dev.chartermcp.codegen.source.Folders;
import dev.chartermcp.codegen.text.JsonText;
import dev.chartermcp.codegen.text.Markdown;
import java.nio.file.Path;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The generated pages and snapshots. */
public final class Reference {
    public static final String FOLDER = "docs/reference";
    public static final String REFRESH = "java -jar codegen/target/charter-codegen.jar docs";

    private Reference() {}

    /** The text of each file, by its path under the project's root. */
    public static SortedMap<String, String> of(List<CatalogueContract> catalogues) {
        SortedMap<String, String> files = new TreeMap<>();
        files.put(FOLDER + "/lint-rules.md", page("codegen/", lintRules()));
        for (CatalogueContract catalogue : catalogues) {
            String folder = FOLDER + "/" + catalogue.name() + "/";
            files.put(folder + "tools.md", page("contracts/", ToolReference.of(catalogue)));
            if (!catalogue.nodes().isEmpty()) {
                files.put(folder + "nodes.md", page("contracts/", NodeReference.of(catalogue)));
            }
            Archive.toolLists(catalogue).forEach((name, list) -> files.put(folder + name, JsonText.of(list)));
        }
        return files;
    }

    /** Whether {@code file} is of a kind made here, and so may be removed once its catalogue or mode is gone. */
    public static boolean isCataloguePage(Path file) {
        return Folders.nameOf(file).matches("tools\\.md|nodes\\.md|tools-list.*\\.json");
    }

    static String page(String origin, String markdown) {
        return "<!-- Generated from %s by: %s -->\n\n%s".formatted(origin, REFRESH, markdown);
    }

    private static String lintRules() {
        return "# Lint rules\n\nEach rule says what holds in a clean catalogue. A tool, or catalogue.yaml for all its tools, may waive some:\n`\"waive\": {\"<rule>\": \"<reason>\"}`.\n\n"
                + Markdown.table(
                        List.of("Rule", "What holds", "Waivable"),
                        Stream.of(Rule.values())
                                .map(rule -> List.of(
                                        Markdown.code(rule.id()), rule.summary(), rule.waivable() ? "yes" : "no")));
    }
}
