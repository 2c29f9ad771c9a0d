package dev.chartermcp.codegen.load;

import dev.chartermcp.codegen.diagnostics.Findings;
import dev.chartermcp.codegen.diagnostics.Location;
import dev.chartermcp.codegen.diagnostics.Rule;
import dev.chartermcp.codegen.model.FeatureFiles;
import dev.chartermcp.codegen.schema.References;
import dev.chartermcp.codegen.source.Folders;
import dev.chartermcp.codegen.source.Source;
import dev.chartermcp.common.Json;
import dev.chartermcp.spi.contract.View;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.node.ObjectNode;

/** Reads the views/ of the catalogue in {@code folder}, where each view has a folder of its own. */
record ViewLoader(Path folder, References references, Findings findings) {
    private static final String DECLARATION = "view.json";

    List<FeatureFiles.File<View>> load(String catalogue) {
        return Folders.list(folder.resolve("views")).stream()
                .filter(this::isView)
                .flatMap(home -> references
                        .file(home.resolve(DECLARATION))
                        .filter(file -> MetaSchema.VIEW.check(file, findings))
                        .flatMap(file -> view(catalogue, home, file))
                        .stream())
                .toList();
    }

    /** What holds no page may be there for another reason, such as schemas that are referred to. */
    private boolean isView(Path entry) {
        if (Files.exists(entry.resolve(DECLARATION))) {
            return true;
        }
        Folders.filesUnder(entry)
                .filter(file -> Folders.nameOf(file).endsWith(".html"))
                .findFirst()
                .ifPresent(page -> findings.add(
                        Location.startOf(page),
                        Rule.LAYOUT,
                        "This page belongs to no view.",
                        "A view is views/NAME/%s with views/NAME/%s beside it.".formatted(DECLARATION, ViewPage.FILE)));
        return false;
    }

    private Optional<FeatureFiles.File<View>> view(String catalogue, Path home, Source file) {
        Source name = file.get("name");
        if (!name.text().equals(Folders.nameOf(home))) {
            findings.add(
                    name.at(),
                    Rule.LAYOUT,
                    "The name \"%s\" differs from the folder's name.".formatted(name.text()),
                    "Call the folder %s, or correct the name.".formatted(name.text()));
        }
        ObjectNode declared = MetaSchema.VIEW.withDefaults(file.value()).asObject();
        return new ViewPage(folder, home, declared.at("/ui/csp"), findings)
                .assemble()
                .map(html -> declared.put("html", html).put("uri", "ui://%s/%s".formatted(catalogue, name.text())))
                .map(whole -> new FeatureFiles.File<>(file, Json.MAPPER.treeToValue(whole, View.class)));
    }
}
