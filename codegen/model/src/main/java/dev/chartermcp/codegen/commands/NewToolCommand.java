package dev.chartermcp.codegen.commands;

import static java.util.Objects.requireNonNullElse;

import dev.chartermcp.codegen.diagnostics.MisuseException;
import dev.chartermcp.codegen.diff.change.CallableName;
import dev.chartermcp.codegen.lint.Lint;
import dev.chartermcp.codegen.load.MetaSchema;
import dev.chartermcp.codegen.model.CatalogueContract;
import dev.chartermcp.codegen.model.OperationContract;
import dev.chartermcp.codegen.scaffold.ApiCredentials;
import dev.chartermcp.codegen.scaffold.HandlerDraft;
import dev.chartermcp.codegen.scaffold.ToolDraft;
import dev.chartermcp.codegen.scaffold.Wording;
import dev.chartermcp.codegen.schema.References;
import dev.chartermcp.codegen.source.Source;
import dev.chartermcp.codegen.text.JsonText;
import dev.chartermcp.codegen.text.TextFiles;
import dev.chartermcp.common.Nearest;
import dev.chartermcp.spi.contract.Operation;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.node.ObjectNode;

@Command(
        name = "new-tool",
        description = "Drafts a tool that calls one operation, or one with a handler class to fill in.")
public final class NewToolCommand extends AuthoringCommand {
    @Parameters(paramLabel = "NAME", arity = "0..1", description = "By default, the operation's id in snake_case.")
    @Nullable
    String name;

    @Option(
            names = "--catalogue",
            required = true,
            paramLabel = "DIR",
            description = "Its folder, or its name under contracts/.")
    Path directory;

    @Option(names = "--operation", paramLabel = "ID", description = "The operationId to bind it to.")
    @Nullable
    String operationId;

    @Option(
            names = "--toolset",
            paramLabel = "NAME",
            description = "By default, the one named like the operation's tag, or else the first.")
    @Nullable
    String toolset;

    @Option(
            names = "--handlers",
            paramLabel = "DIR",
            description =
                    "The source root for a handler. By default, service/server/src/main/java or src/main/java beside the contracts.")
    @Nullable
    Path handlers;

    @Option(
            names = "--package",
            paramLabel = "P",
            description = "The project's packageName. By default, the one in the pom.xml beside the contracts.")
    @Nullable
    String packageName;

    @Override
    protected int run() throws IOException {
        PrintWriter out = out();
        Path folder = folder();
        Lint before = Lint.of(folder);
        if (!before.isClean()) {
            out.println("Nothing was written. Mend these first:");
            return report(before, out);
        }
        ObjectNode draft = draft(before.catalogues().get(0));
        String toolName = draft.path("name").asString();
        Path file = folder.resolve("tools").resolve(toolName + ".json");
        Optional<HandlerLocation> location = draft.has("backend")
                ? Optional.empty()
                : Optional.of(HandlerLocation.of(folder, handlers, packageName));
        TextFiles.writeIfChanged(file, JsonText.of(draft));
        out.println("Wrote " + file);

        Lint after = Lint.of(folder);
        if (location.isPresent()) {
            CatalogueContract catalogue = after.catalogues().get(0);
            HandlerDraft handler =
                    location.get().draft(catalogue, catalogue.tool(toolName).orElseThrow());
            Path source = location.get().sourceRoot().resolve(handler.path());
            out.println((Files.exists(source) ? "Kept " : "Wrote ") + source);
            if (!Files.exists(source)) {
                TextFiles.writeIfChanged(source, handler.text());
            }
        }
        return after.isClean() ? CLEAN : report(after, out);
    }

    private Path folder() {
        return Stream.of(directory, Path.of("contracts").resolve(directory))
                .filter(folder -> Files.exists(folder.resolve(CatalogueContract.MANIFEST_FILE)))
                .findFirst()
                .orElseThrow(() -> new MisuseException("There is no catalogue.yaml in %s.".formatted(directory)));
    }

    private ObjectNode draft(CatalogueContract catalogue) {
        String chosen = Optional.ofNullable(name)
                .or(() -> Optional.ofNullable(operationId).map(Wording::toolName))
                .orElseThrow(() -> new MisuseException("Give the tool a NAME, or an --operation."));
        if (!MetaSchema.TOOL.allowsName(chosen)) {
            throw new MisuseException(
                    "Some clients would refuse the name \"%s\". Try %s.".formatted(chosen, Wording.toolName(chosen)));
        }
        if (CallableName.in(catalogue).containsKey(chosen)) {
            throw new MisuseException("%s already has a tool or alias called %s. Give this one another NAME."
                    .formatted(catalogue.name(), chosen));
        }
        List<String> toolsets = catalogue.toolsetNames();
        if (toolset != null && !toolsets.contains(toolset)) {
            throw new MisuseException(
                    "There is no toolset \"%s\". %s".formatted(toolset, Nearest.didYouMean(toolset, toolsets)));
        }
        ToolDraft drafts = new ToolDraft(catalogue);
        String id = operationId;
        if (id == null) {
            return drafts.unbound(chosen, requireNonNullElse(toolset, toolsets.get(0)));
        }
        OperationContract operation = catalogue
                .operation(id)
                .orElseThrow(() -> new MisuseException("There is no operation \"%s\". %s"
                        .formatted(id, Nearest.didYouMean(id, catalogue.operationIds()))));
        refuseUnmarkedCredential(catalogue, operation);
        return drafts.forOperation(operation, chosen, toolset);
    }

    /** The draft would ask a model for it, and the OpenAPI that can say otherwise is its author's to edit. */
    private static void refuseUnmarkedCredential(CatalogueContract catalogue, OperationContract operation) {
        References references = catalogue.references();
        Source document = references
                .file(catalogue.folder().resolve(CatalogueContract.OPENAPI_FILE))
                .orElseThrow();
        List<Operation.CredentialField> fields =
                new ApiCredentials(document, references, catalogue.operations()).in(operation);
        if (!fields.isEmpty() && !operation.source().has(OperationContract.CREDENTIAL)) {
            throw new MisuseException(
                    "%s seems to take the API's credential, which no tool may ask for. In %s, replace that parameter or field with `%s: %s` on the operation. If it is something else, write `%3$s: []`."
                            .formatted(
                                    operation.id(),
                                    CatalogueContract.OPENAPI_FILE,
                                    OperationContract.CREDENTIAL,
                                    ApiCredentials.toJson(fields)));
        }
    }
}
