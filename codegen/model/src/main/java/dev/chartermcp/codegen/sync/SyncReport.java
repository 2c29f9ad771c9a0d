package dev.chartermcp.codegen.sync;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import com.google.common.hash.Hashing;
import dev.chartermcp.codegen.diagnostics.Diagnostic;
import dev.chartermcp.codegen.diff.DiffFormat;
import dev.chartermcp.codegen.diff.DiffReport;
import dev.chartermcp.codegen.lint.Lint;
import dev.chartermcp.codegen.merge.CatalogueMerge;
import dev.chartermcp.codegen.model.CatalogueContract;
import dev.chartermcp.codegen.model.ToolContract;
import dev.chartermcp.codegen.scaffold.Import;
import dev.chartermcp.codegen.schema.Schema;
import dev.chartermcp.common.Json;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What sync prints once it has merged. */
record SyncReport(Snapshot ours, CatalogueMerge merge, PrintWriter out) {
    /** What the import says of the description, and what it concludes that the folder did not already say. */
    void notes(Import draft, Trial trial) {
        List<String> notes = new ArrayList<>(draft.notes());
        notes.removeAll(notesOn(draft.result()));
        notes.addAll(Sets.difference(notesOn(trial.after()), notesOn(trial.before())));
        notes.forEach(this::note);
    }

    /** What an import would now conclude, and the folder does not say. */
    void adoption(Import draft, Lint folder) {
        Sets.difference(notesOn(draft.result()), notesOn(folder))
                .forEach(note -> note("The folder differs from a new import, in which: " + note));
    }

    void note(String text) {
        out.println(Diagnostic.oneLine("note: " + text));
    }

    void files(Changes changes) {
        Sets.union(changes.written().keySet(), changes.removed()).stream()
                .sorted()
                .forEach(name -> out.println(Diagnostic.oneLine("%-8s %s"
                        .formatted(
                                changes.removed().contains(name)
                                        ? "removed"
                                        : ours.bytes().containsKey(name) ? "changed" : "added",
                                ours.folder().resolve(name)))));
    }

    /** A tool has changed if its file has, or its operation, or a shape that either uses. */
    void counts(@Nullable Trial trial) {
        Map<String, List<Object>> before = trial == null ? Map.of() : toolsOf(trial.before());
        Map<String, List<Object>> after = trial == null ? Map.of() : toolsOf(trial.after());
        var tools = Maps.difference(before, after);
        List<String> deleted = merge.deletedTools();
        if (!deleted.isEmpty()) {
            note("Deleted tools stay deleted: %s. --restore brings one back.".formatted(Diagnostic.someOf(deleted)));
        }
        out.printf(
                "Tools: %d added, %d changed, %d removed. Edits kept: %d.%n",
                tools.entriesOnlyOnRight().size(),
                tools.entriesDiffering().size(),
                tools.entriesOnlyOnLeft().size(),
                merge.keptEdits());
    }

    /** What clients would notice. */
    void verdict(@Nullable Trial trial) {
        if (trial != null && !(trial.before().isClean() && trial.after().isClean())) {
            note("The folder fails lint before or after the merge, so this comparison may overstate what changes.");
        }
        out.print(DiffFormat.TEXT.render(
                trial == null
                        ? DiffReport.between(List.of(), List.of())
                        : DiffReport.between(
                                trial.before().catalogues(), trial.after().catalogues())));
    }

    private static Map<String, List<Object>> toolsOf(Lint lint) {
        Map<String, List<Object>> tools = new HashMap<>();
        for (CatalogueContract catalogue : lint.catalogues()) {
            for (ToolContract tool : catalogue.tools()) {
                List<Object> parts = new ArrayList<>(List.of(tool.source().value()));
                tool.schemas().forEach(schema -> parts.add(fingerprintOf(schema)));
                catalogue.operationOf(tool).ifPresent(operation -> {
                    parts.addAll(List.of(
                            operation.method(),
                            operation.path(),
                            operation.source().value()));
                    operation.schemas().forEach(schema -> parts.add(fingerprintOf(schema)));
                });
                tools.put(tool.name(), parts);
            }
        }
        return tools;
    }

    /** Made once for a shape, however often that is used. */
    private static String fingerprintOf(Schema schema) {
        return schema.derived(
                SyncReport.class,
                same -> Hashing.murmur3_128()
                        .hashString(
                                schema.toJson(part -> Json.object().put("part", fingerprintOf(part)))
                                        .toString(),
                                UTF_8)
                        .toString());
    }

    private static Set<String> notesOn(Lint lint) {
        return lint.catalogues().stream()
                .flatMap(catalogue -> Import.notesOn(catalogue).stream())
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }
}
