package dev.chartermcp.codegen.schema;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chartermcp.codegen.diagnostics.Diagnostic;
import dev.chartermcp.codegen.diagnostics.Findings;
import dev.chartermcp.codegen.diagnostics.Location;
import dev.chartermcp.codegen.diagnostics.Rule;
import dev.chartermcp.codegen.source.Folders;
import dev.chartermcp.codegen.source.Source;
import dev.chartermcp.codegen.source.SourceFiles;
import dev.chartermcp.common.Nearest;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Reads the files of one folder, each once, and follows {@code $ref} among them. It never looks outside the folder. */
public final class References {
    private static final int MAX_HOPS = 64;

    private final Path folder;
    private final Findings findings;
    private final Map<Path, Read> files = new HashMap<>();
    private final IdentityHashMap<Source, Target> targets = new IdentityHashMap<>();

    private record Read(Optional<Source> source, List<Diagnostic> problems) {}

    /** What a reference leads to, and the steps from its file's root. */
    public record Target(Source source, List<String> steps) {}

    public References(Path folder, Findings findings) {
        this.folder = folder;
        this.findings = findings;
    }

    /** Empty if the file is not fit to be read, which is then among the findings, however often they are drained. */
    public Optional<Source> file(Path file) {
        Read read = files.computeIfAbsent(file.normalize(), path -> {
            Findings own = new Findings();
            return new Read(staysInside(path, own) ? SourceFiles.read(path, own) : Optional.empty(), own.all());
        });
        read.problems()
                .forEach(problem -> findings.add(problem.at(), problem.rule(), problem.message(), problem.hint()));
        return read.source();
    }

    /** Every file in the folder is published, whether or not anything refers to it. */
    public void checkLinks() {
        Folders.filesUnder(folder).forEach(file -> staysInside(file.normalize(), findings));
    }

    /** What {@code source} stands for: itself, or the end of the references that it starts. */
    public Optional<Source> follow(Source source) {
        Optional<Source> current = Optional.of(source);
        for (int hops = 0; current.isPresent() && current.get().has("$ref"); hops++) {
            if (hops == MAX_HOPS) {
                findings.add(
                        source.at(),
                        Rule.REF_CYCLE,
                        "This reference leads back to itself.",
                        "Point it at a definition.");
                return Optional.empty();
            }
            current = target(current.get().get("$ref")).map(Target::source);
        }
        return current;
    }

    public Optional<Target> target(Source ref) {
        return Optional.ofNullable(
                targets.computeIfAbsent(ref, unused -> seek(ref).orElse(null)));
    }

    private Optional<Target> seek(Source ref) {
        String name = StringUtils.substringBefore(ref.text(), '#');
        Path from = ref.at().file();
        if (!name.matches("(?![/\\\\])[^:\\p{Cc}]*") || !isInside(from.resolveSibling(decode(name)))) {
            findings.add(
                    ref.at(),
                    Rule.EXTERNAL_REF,
                    "\"%s\" is outside the folder.".formatted(ref.text()),
                    "Copy the schema into shapes/, and refer to it by a relative path.");
            return Optional.empty();
        }
        Path file = name.isEmpty() ? from : from.resolveSibling(decode(name));
        if (!Files.isRegularFile(file)) {
            return dangling(ref, Nearest.didYouMean(name, filesSeenFrom(from)));
        }
        return file(file).flatMap(root -> descend(root, ref));
    }

    private Optional<Target> descend(Source root, Source ref) {
        List<String> steps = Stream.of(StringUtils.split(StringUtils.substringAfter(ref.text(), '#'), '/'))
                .map(step -> decode(step).replace("~1", "/").replace("~0", "~"))
                .toList();
        Source found = root;
        for (String step : steps) {
            if (!found.get(step).exists()) {
                return dangling(ref, Nearest.didYouMean(step, found.fields().keySet()));
            }
            found = found.get(step);
        }
        return Optional.of(new Target(found, steps));
    }

    private Optional<Target> dangling(Source ref, String suggestion) {
        findings.add(
                ref.at(),
                Rule.DANGLING_REF,
                "\"%s\" leads to nothing.".formatted(ref.text()),
                suggestion.isEmpty() ? "A reference is relative to the file that holds it." : suggestion);
        return Optional.empty();
    }

    private List<String> filesSeenFrom(Path from) {
        Path base = from.toAbsolutePath().resolveSibling("").normalize();
        return Folders.list(folder.resolve("shapes")).stream()
                .map(file -> base.relativize(file.toAbsolutePath().normalize())
                        .toString()
                        .replace('\\', '/'))
                .toList();
    }

    private boolean staysInside(Path file, Findings problems) {
        boolean leaves = Files.exists(file) && !real(file).startsWith(real(folder));
        if (leaves) {
            problems.add(
                    Location.startOf(file),
                    Rule.EXTERNAL_REF,
                    "This links to a file outside the folder.",
                    "Copy the file here.");
        }
        return !leaves;
    }

    private boolean isInside(Path file) {
        return file.toAbsolutePath()
                .normalize()
                .startsWith(folder.toAbsolutePath().normalize());
    }

    /** A reference is a URI, but people often leave it unescaped. */
    private static String decode(String text) {
        return URLDecoder.decode(
                text.replaceAll("%(?![2-9a-fA-F]\\p{XDigit})", "%25").replace("+", "%2B"), UTF_8);
    }

    private static Path real(Path path) {
        try {
            return path.toRealPath();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
