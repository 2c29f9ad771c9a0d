package dev.chartermcp.codegen.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.apache.commons.io.FileUtils;

/** Leaves a file that is already right untouched, so that its time of change stays true. */
public final class TextFiles {
    private TextFiles() {}

    public static boolean holds(Path file, byte[] content) {
        try {
            return Files.isRegularFile(file) && Arrays.equals(Files.readAllBytes(file), content);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static void writeIfChanged(Path file, String text) throws IOException {
        writeIfChanged(file, text.getBytes(UTF_8));
    }

    public static void writeIfChanged(Path file, byte[] content) throws IOException {
        if (!holds(file, content)) {
            FileUtils.writeByteArrayToFile(file.toFile(), content);
        }
    }
}
