package dev.chartermcp.codegen.source;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Lists folders in a fixed order, without the hidden files and backups that editors and file managers leave. */
public final class Folders {
    private static final Pattern LEFTOVER = Pattern.compile("(?s)\\..*|.*~|#.*#|.*___jb_(old|tmp|bak)___");

    private Folders() {}

    /** Empty if there is no such folder. */
    public static List<Path> list(Path folder) {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.filter(entry -> !LEFTOVER.matcher(nameOf(entry)).matches())
                    .sorted(Comparator.comparing(Folders::nameOf))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Every file at any depth, or {@code path} itself if it is a file. Links to folders, which may loop, are left out. */
    public static Stream<Path> filesUnder(Path path) {
        return Files.isRegularFile(path)
                ? Stream.of(path)
                : list(path).stream()
                        .filter(entry -> !Files.isSymbolicLink(entry) || !Files.isDirectory(entry))
                        .flatMap(Folders::filesUnder);
    }

    public static String nameOf(Path path) {
        return String.valueOf(path.toAbsolutePath().normalize().getFileName());
    }

    /** The way from {@code folder} to {@code file}, with slashes on every system. */
    public static String pathIn(Path folder, Path file) {
        return folder.relativize(file).toString().replace('\\', '/');
    }

    /** A file's name without its extension. */
    public static String stemOf(Path file) {
        return StringUtils.substringBeforeLast(nameOf(file), ".");
    }
}
