package dev.chartermcp.codegen.scaffold;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.codegen.Workspace;
import dev.chartermcp.codegen.choice.Choice;
import dev.chartermcp.codegen.description.Description;
import dev.chartermcp.codegen.diagnostics.Progress;
import dev.chartermcp.codegen.resolve.ResolvedCatalogue;
import dev.chartermcp.common.Json;
import dev.chartermcp.common.schema.SchemaCheck;
import dev.chartermcp.spi.contract.Catalogue;
import dev.chartermcp.spi.contract.Operation;
import dev.chartermcp.spi.contract.Tool;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** A description that was imported, and the snapshot that the server would be given of it. */
record Drafted(Import draft, Catalogue catalogue) {
    static Drafted from(Path scratch, String description) throws IOException {
        new Workspace(scratch).write("api.yaml", description);
        Import draft = Import.draft(
                Description.read(scratch.resolve("api.yaml").toString()),
                Choice.ALL,
                scratch.resolve("out/api"),
                Progress.NONE);
        assertThat(draft.result().diagnostics()).isEmpty();
        return new Drafted(
                draft, ResolvedCatalogue.of(draft.result().catalogues().get(0)));
    }

    Tool tool(String name) {
        return catalogue.tools().stream()
                .filter(tool -> tool.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new AssertionError(name + " is missing. Skipped: " + draft.skipped()));
    }

    Operation operationOf(String tool) {
        String id = tool(tool).binding().operationId();
        return catalogue.backend().operations().stream()
                .filter(operation -> operation.id().equals(id))
                .findFirst()
                .orElseThrow();
    }

    /** Each argument and where it goes, as in {@code id>PATH id}. */
    List<String> routesOf(String tool) {
        return tool(tool).binding().arguments().stream()
                .map(route -> route.source() + ">" + route.place() + " " + route.name())
                .toList();
    }

    JsonNode listingOf(String tool) {
        return tool(tool).listings().get(Catalogue.NO_MODE);
    }

    /** {@code arguments} is JSON in single quotes. */
    boolean accepts(String tool, String arguments) {
        return new SchemaCheck(tool(tool).inputSchema())
                .problems(Json.MAPPER.readTree(arguments.replace('\'', '"')))
                .isEmpty();
    }
}
