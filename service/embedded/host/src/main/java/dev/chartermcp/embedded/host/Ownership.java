package dev.chartermcp.embedded.host;

import dev.chartermcp.common.InvalidSettingsException;
import dev.chartermcp.embedded.BackendFolder;
import dev.chartermcp.embedded.Ids;
import dev.chartermcp.storage.PrivateFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The files by which processes agree on who runs a backend. The operating system frees the lock however its holder
 * ends, so there is no stale lock to clear.
 */
final class Ownership {
    /** A file lock belongs to the whole process, and closing any channel on the file drops it. */
    private static final Set<Path> HELD_BY_THIS_PROCESS = ConcurrentHashMap.newKeySet();

    private final Path lockFile;
    private final Path urlFile;
    private final String secret;
    private @Nullable FileChannel held;

    Ownership(BackendFolder folder) {
        try {
            lockFile = PrivateFiles.touch(folder.resolve("owner.lock")).toRealPath();
            urlFile = folder.resolve("owner.url");
            secret = readOrCreateSecret(folder);
        } catch (IOException e) {
            throw new InvalidSettingsException(
                    List.of("%s cannot be written to (%s). Set DATA_DIR to a folder that can."
                            .formatted(folder.path(), e.getMessage())));
        }
    }

    String secret() {
        return secret;
    }

    synchronized boolean tryAcquire() {
        if (!HELD_BY_THIS_PROCESS.add(lockFile)) {
            return false;
        }
        try {
            held = FileChannel.open(lockFile, StandardOpenOption.WRITE);
            if (held.tryLock() == null) {
                unlock();
                return false;
            }
            Files.deleteIfExists(urlFile);
            return true;
        } catch (IOException e) {
            unlock();
            throw new UncheckedIOException(e);
        }
    }

    void publish(URI url) {
        try {
            PrivateFiles.write(urlFile, url.toString());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Where the owner listens; absent in the moment between its taking the lock and opening its port. */
    Optional<URI> ownerUrl() {
        try {
            return Optional.of(URI.create(Files.readString(urlFile)));
        } catch (NoSuchFileException notYet) {
            return Optional.empty();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    synchronized void unlock() {
        try {
            if (held != null) {
                held.close();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            held = null;
            HELD_BY_THIS_PROCESS.remove(lockFile);
        }
    }

    /** The secret outlives each owner, so that a takeover changes only the port. */
    private static synchronized String readOrCreateSecret(BackendFolder folder) throws IOException {
        Path file = folder.resolve("service.secret");
        try (var guard =
                FileChannel.open(PrivateFiles.touch(folder.resolve("service.secret.lock")), StandardOpenOption.WRITE)) {
            guard.lock();
            if (Files.notExists(file) || Files.readString(file).isBlank()) {
                PrivateFiles.write(file, Ids.secret("svc"));
            }
            return Files.readString(file).strip();
        }
    }
}
