package dev.chartermcp.codegen.schema;

import dev.chartermcp.codegen.diagnostics.Diagnostic;
import dev.chartermcp.codegen.diagnostics.Findings;
import dev.chartermcp.codegen.diagnostics.Rule;
import dev.chartermcp.codegen.source.FileSet;
import dev.chartermcp.codegen.source.FolderFiles;
import dev.chartermcp.codegen.source.Reference;
import dev.chartermcp.codegen.source.Source;
import dev.chartermcp.common.Nearest;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads a set of files, each once, and follows {@code $ref} among them. It never looks outside the set. */
public final class References {
    private static final int MAX_HOPS = 64;

    private final FileSet set;
    private final Findings findings;
    private final Map<Path, Read> files = new HashMap<>();
    private final IdentityHashMap<Source, Target> targets = new IdentityHashMap<>();
    private int hopsWithinPointers;

    private record Read(Optional<Source> source, List<Diagnostic> problems) {}

    /** What a reference leads to, and the steps from its file's root. */
    public record Target(Source source, List<String> steps) {}

    public References(Path folder, Findings findings) {
        this(new FolderFiles(folder), findings);
    }

    public References(FileSet set, Findings findings) {
        this.set = set;
        this.findings = findings;
    }

    /** Empty if the file is not fit to be read, which is then among the findings, however often they are drained. */
    public Optional<Source> file(Path file) {
        return file(file, findings);
    }

    /** Every file in a catalogue's folder is published, whether or not anything refers to it. */
    public void checkLinks() {
        if (set instanceof FolderFiles folder) {
            folder.checkLinks(findings);
        }
    }

    /** What {@code source} stands for: itself, or the end of the references that it starts. */
    public Optional<Source> follow(Source source) {
        return follow(source, findings);
    }

    /** Likewise, with what goes wrong told to {@code problems} alone. */
    public Optional<Source> follow(Source source, Findings problems) {
        Optional<Source> current = Optional.of(source);
        for (int hops = 0; current.isPresent() && current.get().isReference(); hops++) {
            if (hops == MAX_HOPS) {
                return circular(source, problems);
            }
            current = target(current.get().get("$ref"), problems).map(Target::source);
        }
        return current;
    }

    public Optional<Target> target(Source ref) {
        return target(ref, findings);
    }

    /** What {@code ref} leads to, with what goes wrong told to {@code problems} alone. */
    public Optional<Target> target(Source ref, Findings problems) {
        Optional<Target> target = Optional.ofNullable(targets.get(ref))
                .or(() -> set.locate(ref, problems)
                        .flatMap(file -> file(file, problems))
                        .flatMap(root -> descend(root, ref, problems)));
        target.ifPresent(found -> targets.put(ref, found));
        return target;
    }

    private Optional<Source> file(Path file, Findings problems) {
        Read read = files.computeIfAbsent(file.normalize(), path -> {
            Findings own = new Findings();
            return new Read(set.read(path, own), own.all());
        });
        read.problems().forEach(problems::add);
        return read.source();
    }

    private Optional<Target> descend(Source root, Source ref, Findings problems) {
        List<String> steps = Reference.of(ref).steps();
        Source found = root;
        for (String step : steps) {
            Optional<Source> holder = found.has(step) ? Optional.of(found) : passThrough(found, problems);
            if (holder.isEmpty()) {
                return Optional.empty();
            }
            found = holder.get().get(step);
            if (!found.exists()) {
                Reference.reportDangling(
                        ref, Nearest.didYouMean(step, holder.get().fields().keySet()), problems);
                return Optional.empty();
            }
        }
        return Optional.of(new Target(found, steps));
    }

    /** A pointer may pass through a part of a document that has been moved to a file of its own. */
    private Optional<Source> passThrough(Source part, Findings problems) {
        if (hopsWithinPointers == MAX_HOPS) {
            return circular(part, problems);
        }
        hopsWithinPointers++;
        Optional<Source> moved = follow(part, problems);
        hopsWithinPointers--;
        return moved;
    }

    private static Optional<Source> circular(Source source, Findings problems) {
        problems.add(source.at(), Rule.REF_CYCLE, "This reference leads back to itself.", "Point it at a definition.");
        return Optional.empty();
    }
}
