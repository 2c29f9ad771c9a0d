package dev.chartermcp.codegen.scaffold;

import dev.chartermcp.codegen.choice.Choice;
import dev.chartermcp.codegen.description.Description;
import dev.chartermcp.codegen.diagnostics.Findings;
import dev.chartermcp.codegen.diagnostics.Location;
import dev.chartermcp.codegen.diagnostics.Progress;
import dev.chartermcp.codegen.diagnostics.Rule;
import dev.chartermcp.codegen.lint.Lint;
import dev.chartermcp.codegen.lint.SizeBudget;
import dev.chartermcp.codegen.load.CatalogueLoader;
import dev.chartermcp.codegen.model.CatalogueContract;
import dev.chartermcp.codegen.model.OperationContract;
import dev.chartermcp.codegen.model.ToolContract;
import dev.chartermcp.codegen.schema.Schema;
import dev.chartermcp.codegen.settings.ServerSettings;
import dev.chartermcp.codegen.source.Folders;
import dev.chartermcp.codegen.text.JsonText;
import dev.chartermcp.codegen.text.TextFiles;
import dev.chartermcp.spi.contract.Catalogue;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/**
 * A catalogue drafted from an OpenAPI document. It is linted before it is handed over, and a tool that does not pass
 * is left out, with the finding as the reason.
 *
 * @param skipped the reason for each operation that is left out
 * @param notes what the catalogue's author should look at
 */
public record Import(Lint result, SortedMap<String, String> skipped, List<String> notes) {
    private static final int USUAL_TOOLS_IN_BUDGET = 60;

    /**
     * Drafts the chosen operations into {@code folder}, which must be scratch space: it is emptied between attempts.
     *
     * @throws UnmatchedPatternException if a pattern matches none
     */
    public static Import draft(Description description, Choice choice, Path folder, Progress progress)
            throws IOException {
        progress.report("Reading operations", 0, 0);
        ForeignApi api = ForeignApi.read(description);
        ChosenOperations chosen = new ChosenOperations(description, api, choice);
        List<OperationContract> operations = new ArrayList<>(chosen.operations());
        // A guess saves a large description a second attempt.
        boolean overBudget = operations.size() > USUAL_TOOLS_IN_BUDGET;
        while (!operations.isEmpty()) {
            FileUtils.deleteDirectory(folder.toFile());
            progress.report("Writing shapes", 0, 0);
            ManifestDraft manifest = new ManifestDraft(
                    Folders.nameOf(folder), description.document(), api.operations(), choice, operations);
            manifest.write(folder, overBudget);
            new BackendDraft(manifest.title(), description.document(), operations).write(folder);
            Lint lint = withTools(folder, chosen, progress);
            Map<String, String> failed = failedOperations(lint);
            boolean searched = overBudget;
            overBudget = lint.catalogues().stream().anyMatch(SizeBudget::isExceeded);
            if (failed.isEmpty() && searched == overBudget) {
                return new Import(lint, chosen.skipped(), notes(description, api, chosen, lint));
            }
            operations.stream()
                    .filter(operation -> failed.containsKey(operation.id()))
                    .forEach(
                            operation -> chosen.skipped().put(ForeignApi.label(operation), failed.get(operation.id())));
            operations.removeIf(operation -> failed.containsKey(operation.id()));
        }
        return new Import(new Lint(List.of(), List.of()), chosen.skipped(), List.of());
    }

    /** Drafts a tool for each operation in {@code folder}, and lints it all. No file is read twice. */
    private static Lint withTools(Path folder, ChosenOperations chosen, Progress progress) throws IOException {
        progress.report("Reading shapes", 0, 0);
        Findings findings = new Findings();
        CatalogueLoader loader = new CatalogueLoader(folder, findings);
        Optional<CatalogueContract> backend = loader.load();
        if (backend.isPresent()) {
            ToolDraft drafts = new ToolDraft(backend.get());
            List<OperationContract> operations = backend.get().operations();
            int done = 0;
            for (OperationContract operation : operations) {
                progress.report("Drafting tools", done++, operations.size());
                String name = chosen.toolName(operation);
                TextFiles.writeIfChanged(
                        folder.resolve("tools").resolve(name + ".json"),
                        JsonText.of(drafts.forOperation(operation, name, null)));
            }
        }
        progress.report("Reading tools", 0, 0);
        return Lint.of(
                backend.map(loader::withNewTools).stream().toList(), findings, ServerSettings.around(folder), progress);
    }

    /** A finding for each operation whose tool or schemas have one, by operation id. */
    private static Map<String, String> failedOperations(Lint lint) {
        Map<Location, String> byPlace = new HashMap<>();
        Map<Path, String> byFile = new HashMap<>();
        lint.diagnostics().stream()
                .filter(problem -> problem.rule() != Rule.SIZE_BUDGET)
                .forEach(problem -> {
                    byPlace.putIfAbsent(problem.at(), problem.message());
                    byFile.putIfAbsent(problem.at().file(), problem.message());
                });
        Map<String, String> failed = new HashMap<>();
        if (lint.isClean()) {
            return failed;
        }
        for (CatalogueContract catalogue : lint.catalogues()) {
            for (ToolContract tool : catalogue.tools()) {
                catalogue.operationOf(tool).ifPresent(operation -> {
                    Stream<String> inTool =
                            Stream.ofNullable(byFile.get(tool.source().at().file()));
                    Stream<String> inSchemas = operation
                            .schemas()
                            .flatMap(Schema::everyPart)
                            .flatMap(part -> Stream.ofNullable(byPlace.get(part.at())));
                    Stream.concat(inTool, inSchemas)
                            .findFirst()
                            .ifPresent(reason -> failed.put(operation.id(), reason));
                });
            }
        }
        return failed;
    }

    /** Those of an import's notes that say what {@code catalogue} takes to be secret, how it is reached and how it is listed. */
    public static List<String> notesOn(CatalogueContract catalogue) {
        List<String> notes = new ArrayList<>(SecretNotes.of(catalogue));
        notes.addAll(AccessNotes.of(catalogue.manifest()));
        if (catalogue.manifest().listing() == Catalogue.Listing.SEARCH) {
            notes.add(
                    "The tools would take more of a model's context than the size budget allows, so clients search for them (listing: search). To have them all listed, choose fewer.");
        }
        return notes;
    }

    private static List<String> notes(Description description, ForeignApi api, ChosenOperations chosen, Lint lint) {
        List<String> notes = new ArrayList<>(description.notes(chosen::isConcernedBy));
        api.notes().stream()
                .filter(chosen::isConcernedBy)
                .forEach(note -> notes.add(note.at() + ": " + note.message()
                        + switch (note.rule()) {
                            case OPENAPI -> " It is optional, and was left out.";
                            case INVALID_SCHEMA -> " It was left out.";

                            default -> " It stands as any JSON.";
                        }));
        notes.addAll(chosen.repairs());
        notes.addAll(CredentialsDraft.omissions(description.document()));
        lint.catalogues().forEach(catalogue -> notes.addAll(notesOn(catalogue)));
        return notes;
    }
}
