package dev.chartermcp.codegen.sync;

import static dev.chartermcp.codegen.model.CatalogueContract.MANIFEST_FILE;
import static java.util.Objects.requireNonNull;

import dev.chartermcp.codegen.base.MergeBase;
import dev.chartermcp.codegen.diagnostics.Diagnostic;
import dev.chartermcp.codegen.diagnostics.Findings;
import dev.chartermcp.codegen.diagnostics.Location;
import dev.chartermcp.codegen.diagnostics.Progress;
import dev.chartermcp.codegen.diagnostics.Rule;
import dev.chartermcp.codegen.lint.Lint;
import dev.chartermcp.codegen.lint.SizeBudget;
import dev.chartermcp.codegen.merge.CatalogueMerge;
import dev.chartermcp.codegen.merge.Conflict;
import dev.chartermcp.codegen.merge.Decisions;
import dev.chartermcp.codegen.settings.ServerSettings;
import dev.chartermcp.codegen.source.Folders;
import dev.chartermcp.codegen.source.Source;
import dev.chartermcp.codegen.source.SourceFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A merge, written to scratch space and linted there.
 *
 * @param before the folder as it is
 * @param after the folder as it would be
 */
record Trial(Changes changes, Lint before, Lint after) {
    private static final String LISTING = "listing";

    /**
     * Secrets stay secret, and the listing follows the size budget.
     *
     * @param last the base that {@code merge} started from
     * @param scratch a folder with the name of the catalogue's
     */
    static Trial of(
            Snapshot ours, MergeBase last, CatalogueMerge merge, Path scratch, Progress progress, Decisions decisions)
            throws IOException {
        ServerSettings settings = ServerSettings.around(ours.folder());
        Lint before = Lint.of(ours.folder(), settings, progress);
        Trial trial = run(ours, merge, before, scratch, progress);
        boolean amended = trial.fitListing(last, merge);
        if (!before.catalogues().isEmpty() && !trial.after.catalogues().isEmpty()) {
            amended |= new SecretGuard(trial.after.catalogues().get(0), merge.files(), ours.folder(), decisions)
                    .protect(before.catalogues().get(0), merge.operationIds());
        }
        return amended ? run(ours, merge, before, scratch, progress) : trial;
    }

    private static Trial run(Snapshot ours, CatalogueMerge merge, Lint before, Path scratch, Progress progress)
            throws IOException {
        Changes changes = ours.changesTo(merge.files());
        ours.copyTo(scratch, changes);
        return new Trial(changes, before, Lint.of(scratch, ServerSettings.around(ours.folder()), progress));
    }

    /** Unless the author has chosen the listing, it follows the size budget, as in an import. */
    private boolean fitListing(MergeBase last, CatalogueMerge merge) {
        ObjectNode manifest = requireNonNull(merge.files().get(MANIFEST_FILE)).asObject();
        if (!manifest.path(LISTING).equals(listingOf(last))) {
            return false;
        }
        if (manifest.has(LISTING)) {
            return listingOf(merge.base()).isMissingNode()
                    && after.catalogues().stream().noneMatch(SizeBudget::isExceeded)
                    && manifest.remove(LISTING) != null;
        }
        boolean outgrown = isOverBudget(after) && !isOverBudget(before);
        if (outgrown) {
            manifest.put(LISTING, "search");
        }
        return outgrown;
    }

    /** Each finding that the folder does not have already, at its place there. */
    List<Conflict> newFindings(Snapshot ours, Path scratch) {
        List<Conflict> conflicts = new ArrayList<>();
        Map<Path, Optional<Source>> read = new HashMap<>();
        Set<List<Object>> known = before.diagnostics().stream()
                .map(finding -> keyOf(finding, ours.folder()))
                .collect(Collectors.toSet());
        for (Diagnostic finding : after.diagnostics()) {
            if (!known.contains(keyOf(finding, scratch))) {
                String name = Folders.pathIn(scratch, finding.at().file());
                Location at = Optional.ofNullable(ours.sources().get(name))
                        .flatMap(own -> read.computeIfAbsent(
                                        finding.at().file(), file -> SourceFiles.read(file, new Findings()))
                                .map(merged -> Places.counterpart(merged, finding.at(), own)))
                        .orElseGet(() -> Location.startOf(ours.folder().resolve(name)));
                conflicts.add(new Conflict(
                        at,
                        "After the merge: %s [%s]"
                                .formatted(
                                        finding.message()
                                                .replace(
                                                        scratch.toString(),
                                                        ours.folder().toString()),
                                        finding.rule().id()),
                        finding.hint()
                                + " Edit the folder and sync again, or add --despite-lint and edit it afterwards."));
            }
        }
        return conflicts;
    }

    /** A message may name another place, whose line the merge may move. */
    private static List<Object> keyOf(Diagnostic finding, Path folder) {
        return List.of(
                Folders.pathIn(folder.normalize(), finding.at().file().normalize()),
                finding.rule(),
                finding.message().replaceAll("\\S+:\\d+:\\d+", ""));
    }

    private static boolean isOverBudget(Lint lint) {
        return lint.diagnostics().stream().anyMatch(finding -> finding.rule() == Rule.SIZE_BUDGET);
    }

    private static JsonNode listingOf(MergeBase base) {
        return requireNonNull(base.files().get(MANIFEST_FILE)).path(LISTING);
    }
}
