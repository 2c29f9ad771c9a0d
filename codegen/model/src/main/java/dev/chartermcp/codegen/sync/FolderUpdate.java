package dev.chartermcp.codegen.sync;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.chartermcp.codegen.diagnostics.MisuseException;
import dev.chartermcp.codegen.source.Folders;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;

/**
 * Changes many files of a folder as one. No file system does that, so the folder is moved aside and changed there, while
 * an unchanged copy stands in its place. Whenever the process dies, the place has the old files or the new. Between the two
 * renames of an exchange it has none, and {@link #recover} puts the old ones back.
 */
final class FolderUpdate {
    private final Path folder;
    private final Path aside;
    private final Path standIn;
    private final Path lock;

    /** {@code given} may be missing, if an update was interrupted. */
    FolderUpdate(Path given) throws IOException {
        folder = Files.exists(given)
                ? given.toRealPath()
                : given.toAbsolutePath().normalize();
        String prefix = "." + Folders.nameOf(folder) + ".sync-";
        aside = folder.resolveSibling(prefix + "new");
        standIn = folder.resolveSibling(prefix + "old");
        lock = folder.resolveSibling(prefix + "lock");
    }

    /** Whether an update died while the folder's place was empty. */
    boolean isDisplaced() {
        return Files.notExists(folder) && Files.isDirectory(standIn) && Files.isDirectory(aside);
    }

    /** Clears up after an update that died, if one did. */
    void recover() throws IOException {
        if (Stream.of(aside, standIn, lock).anyMatch(Files::exists)) {
            UpdateLock.holding(lock, this::clearUp);
        }
    }

    /** Makes all of {@code changes} or none. It is refused if the folder is no longer as in {@code read}. */
    void apply(Snapshot read, Changes changes) throws IOException {
        UpdateLock.holding(lock, () -> {
            clearUp();
            try {
                copy(folder, standIn);
                if (!read.isCurrent(folder)) {
                    throw new MisuseException("%s changed while sync ran, so nothing was written. Run it again."
                            .formatted(read.folder()));
                }
                moveAside();
                Files.move(standIn, folder, StandardCopyOption.ATOMIC_MOVE);
                write(changes);
                Files.move(folder, standIn, StandardCopyOption.ATOMIC_MOVE);
                Files.move(aside, folder, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                clearUp();
            }
        });
    }

    private void moveAside() {
        try {
            Files.move(folder, aside, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw new MisuseException(
                    "Nothing was written, since sync must rename %s for a moment, and cannot: %s. In a container, mount the folder above it. On Windows, close what has it open."
                            .formatted(
                                    folder,
                                    e instanceof FileSystemException failure ? failure.getReason() : e.getMessage()));
        }
    }

    private void clearUp() throws IOException {
        if (isDisplaced()) {
            Files.move(standIn, folder, StandardCopyOption.ATOMIC_MOVE);
        }
        // An update has two folders at most, so this one was made since, and may lack edits that the old one has.
        if (Stream.of(folder, standIn, aside).allMatch(Files::exists)) {
            throw new MisuseException(
                    "A sync was interrupted, and left the catalogue as it was in %s. Take what you need from there, and delete it."
                            .formatted(standIn));
        }
        for (Path leftover : List.of(standIn, aside)) {
            if (Files.exists(leftover) && Files.exists(folder)) {
                PathUtils.deleteDirectory(leftover);
            }
        }
    }

    private void write(Changes changes) throws IOException {
        for (String name : changes.removed()) {
            Files.delete(aside.resolve(name));
        }
        for (Map.Entry<String, byte[]> change : changes.written().entrySet()) {
            Path file = aside.resolve(change.getKey());
            Path fresh = aside.resolve(".sync-file");
            Files.createDirectories(file.resolveSibling(""));
            // The stand-in may share the file, so it is replaced, by one with its permissions.
            if (Files.exists(file)) {
                Files.copy(file, fresh, StandardCopyOption.COPY_ATTRIBUTES);
            }
            try (FileChannel channel = FileChannel.open(
                    fresh, StandardOpenOption.CREATE, StandardOpenOption.WRITE, StandardOpenOption.TRUNCATE_EXISTING)) {
                Channels.newOutputStream(channel).write(change.getValue());
                channel.force(false);
            }
            Files.move(fresh, file, StandardCopyOption.ATOMIC_MOVE);
        }
    }

    /** A hard link takes no room, and its content is on the disk already. Some file systems have none. */
    private static void copy(Path from, Path to) throws IOException {
        if (!Files.isRegularFile(from, NOFOLLOW_LINKS)) {
            Files.copy(from, to, StandardCopyOption.COPY_ATTRIBUTES, NOFOLLOW_LINKS);
        } else {
            try {
                Files.createLink(to, from);
            } catch (FileSystemException | UnsupportedOperationException e) {
                Files.copy(from, to, StandardCopyOption.COPY_ATTRIBUTES);
            }
        }
        if (Files.isDirectory(from, NOFOLLOW_LINKS)) {
            try (Stream<Path> entries = Files.list(from)) {
                for (Path entry : entries.toList()) {
                    copy(entry, to.resolve(entry.getFileName()));
                }
            }
        }
    }
}
