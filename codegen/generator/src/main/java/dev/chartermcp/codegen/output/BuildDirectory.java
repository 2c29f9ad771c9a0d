package dev.chartermcp.codegen.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import dev.chartermcp.codegen.source.Folders;
import dev.chartermcp.codegen.text.TextFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;

/**
 * Keeps a module's generated files up to date with the least writing, so that the compiler has the least to do.
 *
 * <p>A stamp holds a digest of what the files were made from, and then their paths.
 *
 * @param classes where files under {@link GeneratedFiles#RESOURCES} go; the others go under {@code directory}
 * @param goal each has a stamp of its own, and leaves the others' files alone
 */
record BuildDirectory(Path directory, Path classes, String goal) {
    /** A digest of the names and contents of these files and folders. */
    static String digest(List<Path> inputs) throws IOException {
        Hasher hasher = Hashing.sha256().newHasher();
        for (Path file : inputs.stream().flatMap(Folders::filesUnder).toList()) {
            hasher.putString(file.toString(), UTF_8).putLong(Files.size(file)).putBytes(Files.readAllBytes(file));
        }
        return hasher.hash().toString();
    }

    boolean isMadeFrom(String digest) throws IOException {
        List<String> stamp = readStamp();
        return stamp.indexOf(digest) == 0
                && stamp.stream().skip(1).map(this::resolve).allMatch(Files::exists);
    }

    /** Leaves exactly {@code files}, of all that this class has ever written here. */
    void replace(String digest, SortedMap<String, byte[]> files) throws IOException {
        for (String old : readStamp().stream()
                .skip(1)
                .filter(path -> !files.containsKey(path))
                .toList()) {
            Files.deleteIfExists(resolve(old));
        }
        for (Map.Entry<String, byte[]> file : files.entrySet()) {
            TextFiles.writeIfChanged(resolve(file.getKey()), file.getValue());
        }
        TextFiles.writeIfChanged(stamp(), digest + "\n" + String.join("\n", files.keySet()));
    }

    private List<String> readStamp() throws IOException {
        return Files.exists(stamp()) ? Files.readAllLines(stamp()) : List.of();
    }

    private Path stamp() {
        return directory.resolve("charter/" + goal + ".stamp");
    }

    private Path resolve(String path) {
        return path.startsWith(GeneratedFiles.RESOURCES)
                ? classes.resolve(path.substring(GeneratedFiles.RESOURCES.length()))
                : directory.resolve(path);
    }
}
