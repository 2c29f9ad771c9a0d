package dev.chartermcp.codegen.source;

import dev.chartermcp.codegen.diagnostics.Findings;
import dev.chartermcp.codegen.diagnostics.Location;
import dev.chartermcp.codegen.diagnostics.Rule;
import dev.chartermcp.common.Nearest;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** The files in and under one folder. A symbolic link that leaves it is not followed. */
public final class FolderFiles implements FileSet {
    private static final Pattern RELATIVE = Pattern.compile("(?![/\\\\])[^:\\p{Cc}]*");

    private final Path folder;
    private final Set<Path> referred = new LinkedHashSet<>();

    public FolderFiles(Path folder) {
        this.folder = folder;
    }

    /** The files that references have named so far, whether or not they exist. */
    public Set<Path> referred() {
        return Collections.unmodifiableSet(referred);
    }

    @Override
    public Optional<Path> locate(Source ref, Findings findings) {
        String name = Reference.of(ref).file();
        Path from = ref.at().file();
        if (name.isEmpty()) {
            return Optional.of(from);
        }
        if (!RELATIVE.matcher(name).matches() || !isInside(from.resolveSibling(name))) {
            findings.add(
                    ref.at(),
                    Rule.EXTERNAL_REF,
                    "\"%s\" is outside the folder.".formatted(ref.text()),
                    "Copy the schema into shapes/, and refer to it by a relative path.");
            return Optional.empty();
        }
        Path file = from.resolveSibling(name).normalize();
        referred.add(file);
        if (!Files.isRegularFile(file)) {
            Reference.reportDangling(ref, Nearest.didYouMean(name, shapesSeenFrom(from)), findings);
            return Optional.empty();
        }
        return Optional.of(file);
    }

    @Override
    public Optional<Source> read(Path file, Findings findings) {
        return staysInside(file, findings) ? SourceFiles.read(file, findings) : Optional.empty();
    }

    /** Reports every link that leaves the folder, whether or not anything refers to it. */
    public void checkLinks(Findings findings) {
        Folders.filesUnder(folder)
                .filter(Files::isSymbolicLink)
                .forEach(file -> staysInside(file.normalize(), findings));
    }

    private List<String> shapesSeenFrom(Path from) {
        Path base = from.toAbsolutePath().resolveSibling("").normalize();
        return Folders.list(folder.resolve("shapes")).stream()
                .map(file -> Folders.pathIn(base, file.toAbsolutePath().normalize()))
                .toList();
    }

    private boolean staysInside(Path file, Findings findings) {
        boolean leaves = Files.exists(file) && !real(file).startsWith(real(folder));
        if (leaves) {
            findings.add(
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

    private static Path real(Path path) {
        try {
            return path.toRealPath();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
