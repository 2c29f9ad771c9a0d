package dev.chartermcp.codegen.sync;

import static dev.chartermcp.codegen.model.CatalogueContract.MANIFEST_FILE;
import static dev.chartermcp.codegen.model.CatalogueContract.OPENAPI_FILE;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.chartermcp.codegen.base.MergeBase;
import dev.chartermcp.codegen.choice.Candidate;
import dev.chartermcp.codegen.choice.Choice;
import dev.chartermcp.codegen.description.MalformedDescriptionException;
import dev.chartermcp.codegen.diagnostics.Diagnostic;
import dev.chartermcp.codegen.diagnostics.MisuseException;
import dev.chartermcp.codegen.diagnostics.Progress;
import dev.chartermcp.codegen.lint.Lint;
import dev.chartermcp.codegen.merge.CatalogueMerge;
import dev.chartermcp.codegen.merge.Conflict;
import dev.chartermcp.codegen.merge.Decisions;
import dev.chartermcp.codegen.model.CatalogueContract;
import dev.chartermcp.codegen.scaffold.Import;
import dev.chartermcp.codegen.source.Folders;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * Merges a new version of a description into a catalogue's folder, three ways.
 *
 * @param description its file or URL
 * @param restore patterns for the deleted tools to bring back
 */
public record Sync(Path folder, String description, Mode mode, Resolutions resolutions, List<String> restore) {
    public enum Mode {
        MERGE,
        /** Writes nothing. */
        CHECK,
        /** Writes only a first merge base, for a catalogue that has none. */
        ADOPT
    }

    /**
     * Tells {@code out} what changes and what is kept, or every conflict. With a conflict, nothing is written.
     *
     * @return whether the folder is now in step, with no new finding
     * @throws MisuseException before anything is written, if the folder or the description cannot be used
     */
    public boolean run(PrintWriter out, Progress progress) throws IOException {
        FolderUpdate update = new FolderUpdate(folder);
        if (mode != Mode.CHECK) {
            update.recover();
        } else if (update.isDisplaced()) {
            throw new MisuseException(
                    "A sync of %s was interrupted. Run it again without --check, which puts the folder back."
                            .formatted(folder));
        }
        Snapshot ours = Snapshot.of(folder);
        if (mode == Mode.ADOPT && ours.bytes().containsKey(MergeBase.FILE)) {
            throw new MisuseException("%s has a merge base already. Sync it without --adopt.".formatted(folder));
        }
        Optional<MergeBase> base = ours.base();
        if (base.isEmpty() && mode != Mode.ADOPT) {
            out.printf(
                    "%1$s has no merge base (%2$s), so sync cannot tell your edits from the API's changes. Nothing was written.%n"
                            + "  hint: Run \"sync %1$s OLD_DESCRIPTION --adopt\" once, with the version that it was made from. That writes only the base."
                            + " If that version is lost, adopt this one: all that differs from it then counts as your edits.%n",
                    folder, MergeBase.FILE);
            return false;
        }
        Path scratch = Files.createTempDirectory("charter-sync");
        try {
            return merge(ours, base.orElse(null), update, scratch, out, progress);
        } catch (MalformedDescriptionException e) {
            throw new MisuseException(requireNonNull(e.getMessage()));
        } finally {
            FileUtils.deleteDirectory(scratch.toFile());
        }
    }

    private boolean merge(
            Snapshot ours,
            @Nullable MergeBase base,
            FolderUpdate update,
            Path scratch,
            PrintWriter out,
            Progress progress)
            throws IOException {
        Decisions decisions = new Decisions(resolutions.in(folder));
        // Under the name that it had, so that renaming the catalogue is an edit like any other.
        JsonNode manifest = base == null
                ? ours.source(MANIFEST_FILE).value()
                : requireNonNull(base.files().get(MANIFEST_FILE));
        Optional<Import> draft = NewDraft.of(
                ours,
                description,
                scratch.resolve("draft").resolve(manifest.path("name").asString()),
                progress,
                decisions);
        if (draft.isEmpty()) {
            return refuse(decisions, out);
        }
        CatalogueMerge.Incoming incoming = incoming(draft.get(), ours, out);
        MergeBase last = base == null ? incoming.draft() : base;
        progress.report("Merging", 0, 0);
        CatalogueMerge merge = CatalogueMerge.of(last, ours.sources(), incoming, decisions);
        Changes changes = ours.changesTo(merge.files());
        Trial trial = null;
        List<Conflict> findings = List.of();
        // Lint would only repeat the conflicts of a merge that is not whole.
        if (!changes.isEmpty() && decisions.conflicts().isEmpty()) {
            Path merged = scratch.resolve("merged").resolve(Folders.nameOf(folder));
            trial = Trial.of(ours, last, merge, merged, progress, decisions);
            changes = trial.changes();
            findings = trial.newFindings(ours, merged);
            if (!resolutions.despiteLint()) {
                findings.forEach(finding -> decisions.conflict(finding.at(), finding.message(), finding.hint()));
            }
        }
        if (!decisions.conflicts().isEmpty()) {
            return refuse(decisions, out);
        }
        if (base == null || !base.saysTheSameAs(merge.base())) {
            changes.written().put(MergeBase.FILE, merge.base().bytes());
        }

        // All is worked out before anything is written, so that a failure here changes nothing.
        StringWriter text = new StringWriter();
        SyncReport report = new SyncReport(ours, merge, new PrintWriter(text));
        if (base == null) {
            report.adoption(draft.get(), Lint.of(folder));
        } else if (trial != null) {
            report.notes(draft.get(), trial);
        }
        decisions.notes().forEach(report::note);
        findings.forEach(finding ->
                report.note("%s: To be mended. %s".formatted(finding.at().file(), finding.message())));
        report.files(changes);
        report.counts(trial);
        report.out().println(outcome(changes));
        report.verdict(trial);
        if (mode != Mode.CHECK && !changes.isEmpty()) {
            update.apply(ours, changes);
        }
        out.print(text);
        return findings.isEmpty() && (mode != Mode.CHECK || changes.isEmpty());
    }

    private CatalogueMerge.Incoming incoming(Import draft, Snapshot ours, PrintWriter out) {
        draft.skipped()
                .forEach(
                        (operation, reason) -> out.println(Diagnostic.oneLine("skipped " + operation + ": " + reason)));
        CatalogueContract theirs = draft.result().catalogues().stream()
                .findFirst()
                .orElseThrow(() -> new MisuseException(
                        "No operation of the description can be made a tool, so nothing was written."));
        MergeBase files = MergeBase.of(theirs);
        if (!CatalogueMerge.areRelated(
                requireNonNull(files.files().get(OPENAPI_FILE)),
                ours.source(OPENAPI_FILE).value())) {
            throw new MisuseException(
                    "The description has neither the title nor any operation of %s, so it seems to be another API's. Nothing was written."
                            .formatted(folder));
        }
        Set<String> restored = new HashSet<>();
        if (!restore.isEmpty()) {
            Map<String, Candidate> tools = theirs.tools().stream()
                    .collect(Collectors.toMap(
                            tool -> tool.source().find("backend.operationId").text(),
                            tool -> Candidate.of(theirs, tool)));
            restored.addAll(Maps.filterValues(tools, new Choice(restore, List.of()).among(tools.values())::test)
                    .keySet());
        }
        return new CatalogueMerge.Incoming(files, draft.skipped(), restored);
    }

    private String outcome(Changes changes) {
        if (changes.isEmpty()) {
            return "%s is in step with the description.".formatted(folder);
        }
        return switch (mode) {
            case MERGE -> "Merged the description into %s.".formatted(folder);
            case CHECK ->
                "%s has drifted from the description. Nothing was written; sync without --check makes these changes."
                        .formatted(folder);
            case ADOPT ->
                "Adopted the description as the merge base of %s. Commit %s; later versions can now be synced."
                        .formatted(folder, MergeBase.FILE);
        };
    }

    private static boolean refuse(Decisions decisions, PrintWriter out) {
        List<Conflict> conflicts = decisions.conflicts();
        conflicts.forEach(conflict -> out.println(conflict.toText()));
        out.printf("%d %s. Nothing was written.%n", conflicts.size(), conflicts.size() == 1 ? "conflict" : "conflicts");
        return false;
    }
}
