package dev.chartermcp.codegen;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.codegen.choice.Choice;
import dev.chartermcp.codegen.description.Description;
import dev.chartermcp.codegen.diagnostics.Findings;
import dev.chartermcp.codegen.diagnostics.Progress;
import dev.chartermcp.codegen.resolve.ResolvedCatalogue;
import dev.chartermcp.codegen.scaffold.Import;
import dev.chartermcp.codegen.source.SourceFiles;
import dev.chartermcp.spi.contract.Catalogue;
import dev.chartermcp.spi.contract.Operation;
import dev.chartermcp.spi.contract.Tool;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import tools.jackson.databind.JsonNode;

/** A description, drafted in a scratch folder. Whatever it drafts must pass lint. */
public record Imported(Import draft) {
    /** Writes {@code description} beside any other files of it in {@code folder}. */
    public static Imported from(Path folder, String description) {
        new Workspace(folder).write("api.yaml", description);
        try {
            Import draft = Import.draft(
                    Description.read(folder + "/api.yaml"), Choice.ALL, folder.resolve("drafts/shop"), Progress.NONE);
            assertThat(draft.result().diagnostics()).isEmpty();
            return new Imported(draft);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** As the server has it, with no operation skipped. */
    public Catalogue catalogue() {
        assertThat(draft.skipped()).isEmpty();
        return ResolvedCatalogue.of(draft.result().catalogues().get(0));
    }

    public Tool tool() {
        return catalogue().tools().get(0);
    }

    public Operation operation() {
        return catalogue().backend().operations().get(0);
    }

    /** The first tool's input schema, as clients see it. */
    public JsonNode listed() {
        return tool().listings().get(Catalogue.NO_MODE).path("inputSchema");
    }

    /** YAML, of which JSON is a part. */
    public static JsonNode json(String text) {
        return SourceFiles.parse(Path.of("value.yaml"), text.getBytes(UTF_8), new Findings())
                .orElseThrow()
                .value();
    }
}
