package dev.chartermcp.codegen.sync;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.chartermcp.codegen.diagnostics.MisuseException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Objects;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;

/** Lets one process at a time change a folder, and has a process that is told to stop finish that first. */
final class UpdateLock {
    interface Action {
        void run() throws IOException;
    }

    private UpdateLock() {}

    /** Throws a {@link MisuseException} if another process holds {@code file}, which exists only meanwhile. */
    static synchronized void holding(Path file, Action action) throws IOException {
        CountDownLatch finished = new CountDownLatch(1);
        Thread waiter = new Thread(() -> Uninterruptibles.awaitUninterruptibly(finished));
        Runtime.getRuntime().addShutdownHook(waiter);
        try {
            Files.newByteChannel(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE)
                    .close();
            // The last holder deletes the file, and a lock on a deleted file would keep nobody out.
            Object identity = identityOf(file);
            try (FileChannel channel = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
                if (channel.tryLock() == null || !Objects.equals(identity, identityOf(file))) {
                    throw new MisuseException(
                            "Another sync is writing to this catalogue. Run this one again once that has ended.");
                }
                try {
                    action.run();
                } finally {
                    Files.delete(file);
                }
            }
        } finally {
            finished.countDown();
        }
    }

    private static @Nullable Object identityOf(Path file) throws IOException {
        return Files.readAttributes(file, BasicFileAttributes.class).fileKey();
    }
}
