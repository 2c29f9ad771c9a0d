package dev.chartermcp.serve;

import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Runs an action once some files have changed and then stood still. It looks at them over and over, since a file system's
 * own notices miss a file that is replaced, linked or on a mount.
 */
final class FileWatch implements AutoCloseable {
    private static final long BETWEEN_LOOKS_MILLIS = 150;

    private record Stamp(Path file, long size, FileTime modified, Object identity) {}

    private final Supplier<Stream<Path>> files;
    private final ScheduledExecutorService looker =
            Executors.newSingleThreadScheduledExecutor(new DefaultThreadFactory("charter-watch", true));
    private Set<Stamp> read;
    private Set<Stamp> lastSeen;

    /** Make it before the files are first read, so that a change made meanwhile is noticed. */
    FileWatch(Supplier<Stream<Path>> files) {
        this.files = files;
        read = look();
        lastSeen = read;
    }

    /** {@code action} must not throw. */
    @SuppressWarnings("FutureReturnValueIgnored") // It ends with the executor.
    void start(Runnable action) {
        looker.scheduleWithFixedDelay(
                () -> {
                    Set<Stamp> seen = look();
                    if (seen.equals(lastSeen) && !seen.equals(read)) {
                        read = seen;
                        action.run();
                    }
                    lastSeen = seen;
                },
                0,
                BETWEEN_LOOKS_MILLIS,
                TimeUnit.MILLISECONDS);
    }

    @Override
    public void close() {
        looker.shutdown();
    }

    private Set<Stamp> look() {
        try {
            return files.get().flatMap(FileWatch::stampOf).collect(Collectors.toSet());
        } catch (UncheckedIOException goneMeanwhile) {
            return Set.of();
        }
    }

    private static Stream<Stamp> stampOf(Path file) {
        try {
            BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
            // Windows has no keys. A real path costs a system call for each of its folders.
            Object identity = attributes.fileKey() == null ? file.toRealPath() : attributes.fileKey();
            return Stream.of(new Stamp(file, attributes.size(), attributes.lastModifiedTime(), identity));
        } catch (IOException absent) {
            return Stream.empty();
        }
    }
}
