package dev.chartermcp.codegen.sync;

import dev.chartermcp.codegen.diagnostics.Diagnostic;
import dev.chartermcp.codegen.diagnostics.Location;
import dev.chartermcp.codegen.diagnostics.MisuseException;
import dev.chartermcp.codegen.merge.Decisions;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.math.NumberUtils;

/**
 * The conflicts that the user has decided, each by its place, its file or a folder above it. The most exact one holds.
 *
 * @param despiteLint whether a merge is written even with new findings, which the user will then mend
 */
public record Resolutions(List<String> keep, List<String> take, boolean despiteLint) {
    public static final Resolutions NONE = new Resolutions(List.of(), List.of(), /* despiteLint= */ false);

    private static final Pattern PLACE = Pattern.compile("(?s)(.*?)(?::(\\d{1,9})(?::(\\d{1,9}))?)?:?");

    /** A line or column of 0 is any. */
    private record Scope(Path path, int line, int column, Decisions.Side side) {
        boolean covers(Location at) {
            return absolute(at.file()).startsWith(path)
                    && (line == 0 || line == at.line())
                    && (column == 0 || column == at.column());
        }
    }

    /** Throws a {@link MisuseException} if a place is not in {@code folder}. It may be given from there, too. */
    Function<Location, Optional<Decisions.Side>> in(Path folder) {
        // Of two that are equally exact, the first holds, and keeping loses nothing.
        List<Scope> scopes = Stream.concat(
                        keep.stream().map(place -> scopeOf(place, folder, Decisions.Side.OURS)),
                        take.stream().map(place -> scopeOf(place, folder, Decisions.Side.THEIRS)))
                .sorted(Comparator.<Scope>comparingInt(scope -> -scope.path.getNameCount())
                        .thenComparing(scope -> scope.line == 0)
                        .thenComparing(scope -> scope.column == 0))
                .toList();
        return at ->
                scopes.stream().filter(scope -> scope.covers(at)).findFirst().map(Scope::side);
    }

    private static Scope scopeOf(String place, Path folder, Decisions.Side side) {
        Matcher parts = PLACE.matcher(place);
        Path path = Stream.of(Path.of(""), folder)
                .filter(start -> !place.isBlank() && parts.matches())
                .map(start -> absolute(start.resolve(parts.group(1))))
                .filter(found -> found.startsWith(absolute(folder)) && Files.exists(found))
                .findFirst()
                .orElseThrow(() -> new MisuseException(Diagnostic.oneLine(
                        "\"%s\" is no place in %s. Give a conflict's place as it was printed, a file, or the folder."
                                .formatted(place, folder))));
        return new Scope(path, NumberUtils.toInt(parts.group(2)), NumberUtils.toInt(parts.group(3)), side);
    }

    private static Path absolute(Path path) {
        return path.toAbsolutePath().normalize();
    }
}
