package dev.chartermcp.codegen.sync;

import dev.chartermcp.codegen.diagnostics.Location;
import dev.chartermcp.codegen.source.Source;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds a place of one version of a file in another. */
final class Places {
    private Places() {}

    /** The keys and indexes that lead from {@code root} to the first value that is {@code wanted}. */
    static Optional<List<String>> stepsTo(Source root, Predicate<Source> wanted) {
        if (wanted.test(root)) {
            return Optional.of(List.of());
        }
        return Stream.concat(
                        root.fields().keySet().stream(),
                        IntStream.range(0, root.elements().size()).mapToObj(String::valueOf))
                .flatMap(step ->
                        stepsTo(root.get(step), wanted)
                                .map(rest -> Stream.concat(Stream.of(step), rest.stream())
                                        .toList())
                                .stream())
                .findFirst();
    }

    /** A YAML mapping shares its place with its first field. */
    static Stream<Source> allAt(Source root, Location at) {
        return Stream.concat(
                Stream.of(root).filter(value -> value.at().equals(at)),
                Stream.concat(root.fields().values().stream(), root.elements().stream())
                        .flatMap(part -> allAt(part, at)));
    }

    /** As near as {@code other} comes to what stands {@code at} in {@code root}. */
    static Location counterpart(Source root, Location at, Source other) {
        Source found = other;
        for (String step : stepsTo(root, value -> value.at().equals(at)).orElse(List.of())) {
            found = found.get(step);
        }
        return found.at();
    }
}
