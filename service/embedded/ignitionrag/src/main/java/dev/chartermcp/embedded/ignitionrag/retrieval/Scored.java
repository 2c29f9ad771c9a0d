package dev.chartermcp.embedded.ignitionrag.retrieval;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Something with its score from 0 to 1. */
record Scored<T>(T item, double score) {
    static <T> List<Scored<T>> bestFirst(Stream<Scored<T>> items) {
        return items.sorted(Comparator.comparingDouble(scored -> -scored.score()))
                .toList();
    }

    /** Further digits would only lengthen a result. */
    double rounded() {
        return Math.round(Math.max(0, Math.min(1, score)) * 10_000) / 10_000.0;
    }
}
