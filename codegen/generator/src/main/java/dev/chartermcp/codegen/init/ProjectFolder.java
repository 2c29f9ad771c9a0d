package dev.chartermcp.codegen.init;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.chartermcp.codegen.diagnostics.MisuseException;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;

/** The folder that a project is written to. Unless it is {@linkplain #keep kept}, closing leaves it as it was found. */
public final class ProjectFolder implements Closeable {
    private final Path folder;
    private final List<Path> absent;
    private boolean kept;

    private ProjectFolder(Path folder) {
        this.folder = folder;
        absent = Stream.iterate(folder, path -> path != null && Files.notExists(path, NOFOLLOW_LINKS), Path::getParent)
                .toList();
    }

    /** Throws a {@link MisuseException} unless {@code directory} is absent, or holds no more than a {@code .git}. */
    public static ProjectFolder claim(Path directory) throws IOException {
        if (Files.exists(directory, NOFOLLOW_LINKS) && !Files.isDirectory(directory)) {
            throw new MisuseException("%s is not a folder.".formatted(directory));
        }
        List<Path> contents = contentsOf(directory);
        if (!contents.isEmpty()) {
            throw new MisuseException("%s is not empty: it has %s. Name a folder that is new or empty."
                    .formatted(directory, contents.get(0).getFileName()));
        }
        var claimed = new ProjectFolder(directory.toAbsolutePath());
        // "new/.." is absent now, and somebody's folder once "new" is made.
        if (claimed.absent.stream().anyMatch(path -> path.endsWith(".."))) {
            throw new MisuseException("%s leads out of a folder that does not exist.".formatted(directory));
        }
        return claimed;
    }

    /** The project is complete. */
    public void keep() {
        kept = true;
    }

    @Override
    public void close() throws IOException {
        if (!kept) {
            for (Path written : contentsOf(folder)) {
                PathUtils.delete(written);
            }
            for (Path made : absent) {
                Files.deleteIfExists(made.endsWith(".") ? made.normalize() : made);
            }
        }
    }

    private static List<Path> contentsOf(Path directory) throws IOException {
        if (!Files.isDirectory(directory)) {
            return List.of();
        }
        try (Stream<Path> entries = Files.list(directory)) {
            return entries.filter(entry -> !entry.endsWith(".git")).sorted().toList();
        }
    }
}
