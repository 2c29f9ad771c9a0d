package dev.chartermcp.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Objects;

/** Files and folders that only their owner can read, where the file system has such permissions. */
public final class PrivateFiles {
    private PrivateFiles() {}

    /** Creates an empty file and its folders, unless it is there already. */
    public static Path touch(Path file) throws IOException {
        Files.createDirectories(folderOf(file), permissions(file, "rwx------"));
        try {
            return Files.createFile(file, permissions(file, "rw-------"));
        } catch (FileAlreadyExistsException present) {
            return file;
        }
    }

    /** Replaces the file in one step, so that no reader sees half of it. */
    public static void write(Path file, String text) throws IOException {
        Path draft = Files.createTempFile(folderOf(file), "draft", null);
        Files.writeString(draft, text);
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    }

    /** What the file holds, which is {@code text} if it had nothing. Processes that try at once get the same. */
    public static synchronized String readOrWrite(Path file, String text) throws IOException {
        try (FileChannel channel = FileChannel.open(touch(file), StandardOpenOption.READ, StandardOpenOption.WRITE)) {
            channel.lock();
            if (channel.size() == 0) {
                channel.write(UTF_8.encode(text));
            }
            return new String(Channels.newInputStream(channel.position(0)).readAllBytes(), UTF_8);
        }
    }

    private static Path folderOf(Path file) {
        return Objects.requireNonNull(file.toAbsolutePath().getParent());
    }

    private static FileAttribute<?>[] permissions(Path path, String mode) {
        return path.getFileSystem().supportedFileAttributeViews().contains("posix")
                ? new FileAttribute<?>[] {PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(mode))}
                : new FileAttribute<?>[0];
    }
}
