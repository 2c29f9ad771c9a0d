package dev.chartermcp.codegen.merge;

import java.util.function.Function;
import java.util.stream.Stream;

/** What was last drafted, what the folder has, and what the new description gives. */
record Sides<T>(T base, T ours, T theirs) {
    <R> Sides<R> map(Function<T, R> part) {
        return new Sides<>(part.apply(base), part.apply(ours), part.apply(theirs));
    }

    Stream<T> stream() {
        return Stream.of(base, ours, theirs);
    }
}
