package dev.chartermcp.codegen.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import dev.chartermcp.codegen.source.Folders;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import org.apache.commons.io.FileUtils;

/**
 * Keeps a module's generated files up to date with the least writing, so that the compiler has the least to do.
 *
 * <p>A stamp holds a digest of what the files were made from, and then their paths.
 */
public record BuildDirectory(Path directory) {
    /** A digest of the names and contents of these files and folders. */
    public static String digest(List<Path> inputs) throws IOException {
        Hasher hasher = Hashing.sha256().newHasher();
        for (Path file : inputs.stream().flatMap(Folders::filesUnder).toList()) {
            hasher.putString(file.toString(), UTF_8).putLong(Files.size(file)).putBytes(Files.readAllBytes(file));
        }
        return hasher.hash().toString();
    }

    public boolean isMadeFrom(String digest) throws IOException {
        List<String> stamp = readStamp();
        return stamp.indexOf(digest) == 0
                && stamp.stream().skip(1).map(directory::resolve).allMatch(Files::exists);
    }

    /** Leaves exactly {@code files}, of all that this class has ever written here. */
    public void replace(String digest, SortedMap<String, byte[]> files) throws IOException {
        for (String old : readStamp().stream()
                .skip(1)
                .filter(path -> !files.containsKey(path))
                .toList()) {
            Files.deleteIfExists(directory.resolve(old));
        }
        for (Map.Entry<String, byte[]> file : files.entrySet()) {
            writeIfChanged(directory.resolve(file.getKey()), file.getValue());
        }
        writeIfChanged(stamp(), digest + "\n" + String.join("\n", files.keySet()));
    }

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

    private static void writeIfChanged(Path file, byte[] content) throws IOException {
        if (!holds(file, content)) {
            FileUtils.writeByteArrayToFile(file.toFile(), content);
        }
    }

    private List<String> readStamp() throws IOException {
        return Files.exists(stamp()) ? Files.readAllLines(stamp()) : List.of();
    }

    private Path stamp() {
        return directory.resolve("charter-codegen.stamp");
    }
}
