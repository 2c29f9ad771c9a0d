package dev.chartermcp.codegen.sync;

import static dev.chartermcp.codegen.model.CatalogueContract.MANIFEST_FILE;

import com.google.common.collect.Sets;
import dev.chartermcp.codegen.choice.Choice;
import dev.chartermcp.codegen.choice.UnmatchedPatternException;
import dev.chartermcp.codegen.description.Description;
import dev.chartermcp.codegen.diagnostics.Findings;
import dev.chartermcp.codegen.diagnostics.Progress;
import dev.chartermcp.codegen.load.CatalogueLoader;
import dev.chartermcp.codegen.merge.Decisions;
import dev.chartermcp.codegen.model.CatalogueContract;
import dev.chartermcp.codegen.scaffold.Import;
import dev.chartermcp.codegen.scaffold.Wording;
import dev.chartermcp.codegen.source.Source;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The description, drafted in scratch space with the patterns that the folder's catalogue.yaml has. */
final class NewDraft {
    private NewDraft() {}

    /** Empty if a pattern matches nothing, which is then among the conflicts. */
    static Optional<Import> of(Snapshot ours, String location, Path scratch, Progress progress, Decisions decisions)
            throws IOException {
        Source manifest = ours.source(MANIFEST_FILE);
        Choice choice = Choice.in(manifest);
        try {
            return Optional.of(Import.draft(Description.read(location), choice, scratch, progress));
        } catch (UnmatchedPatternException first) {
            Map<String, String> routes = routesOfTools(
                    ours.folder(), Sets.difference(first.advice().keySet(), Set.copyOf(choice.exclude())));
            Set<String> unmatched = first.advice().keySet();
            if (!routes.isEmpty()) {
                List<String> include = choice.include().stream()
                        .map(pattern -> routes.getOrDefault(pattern, pattern))
                        .toList();
                try {
                    return Optional.of(Import.draft(
                            Description.read(location), new Choice(include, choice.exclude()), scratch, progress));
                } catch (UnmatchedPatternException second) {
                    unmatched = Sets.filter(
                            unmatched, pattern -> second.advice().containsKey(routes.getOrDefault(pattern, pattern)));
                }
            }
            for (Source pattern : manifest.get(Choice.KEY).fields().values().stream()
                    .flatMap(list -> list.elements().stream())
                    .toList()) {
                if (unmatched.contains(pattern.text())) {
                    decisions.conflict(
                            pattern.at(),
                            UnmatchedPatternException.problemWith(pattern.text()),
                            first.advice().get(pattern.text()) + " Correct it, or remove it.");
                }
            }
            return Optional.empty();
        }
    }

    /** A tool keeps its name when its operationId changes, and may be renamed. A pattern that has that name still means it. */
    private static Map<String, String> routesOfTools(Path folder, Set<String> patterns) {
        Map<String, String> routes = new HashMap<>();
        for (CatalogueContract catalogue : CatalogueLoader.loadAll(folder, new Findings())) {
            for (String pattern : patterns) {
                Stream.of(pattern.strip(), Wording.toolName(pattern))
                        .flatMap(name -> catalogue.tool(name).flatMap(catalogue::operationOf).stream())
                        .findFirst()
                        .filter(operation -> !pattern.contains("*"))
                        .ifPresent(operation -> routes.put(pattern, operation.method() + " " + operation.path()));
            }
        }
        return routes;
    }
}
