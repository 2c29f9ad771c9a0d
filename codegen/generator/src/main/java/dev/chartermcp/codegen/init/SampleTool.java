package dev.chartermcp.codegen.init;

import dev.chartermcp.codegen.diagnostics.Rule;
import dev.chartermcp.codegen.lint.Lint;
import dev.chartermcp.codegen.model.CatalogueContract;
import dev.chartermcp.codegen.schema.Names;
import dev.chartermcp.codegen.text.TextFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The tool that shows how a handler is written.
 *
 * @param lint of the catalogue with the tool in it
 */
public record SampleTool(String name, Lint lint) {
    private static final String USUAL_NAME = "greet";

    /** Adds the tool to the catalogue's folder, under a name that none of its own has. */
    public static SampleTool addTo(CatalogueContract imported) throws IOException {
        Path folder = imported.folder();
        String name = Stream.iterate(1, n -> n + 1)
                .map(n -> n == 1 ? USUAL_NAME : USUAL_NAME + n)
                .filter(free -> imported.tools().stream()
                        .noneMatch(tool -> Names.pascal(tool.name()).equalsIgnoreCase(free)))
                .findFirst()
                .orElseThrow();
        TextFiles.writeIfChanged(
                folder.resolve("tools").resolve(name + ".json"),
                Templates.render(
                        "tool.json",
                        Map.of("tool", name, "toolset", imported.toolsetNames().get(0))));
        Lint lint = Lint.of(folder);
        if (lint.diagnostics().stream().anyMatch(problem -> problem.rule() == Rule.SIZE_BUDGET)) {
            // The imported tools alone were within it, or import would have had them searched.
            Files.writeString(
                    folder.resolve(CatalogueContract.MANIFEST_FILE),
                    "waive:\n  %s: Exceeded by %s. Delete a tool, and then this waiver.\n"
                            .formatted(Rule.SIZE_BUDGET.id(), name),
                    StandardOpenOption.APPEND);
            lint = Lint.of(folder);
        }
        return new SampleTool(name, lint);
    }
}
