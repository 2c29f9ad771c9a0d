package dev.chartermcp.embedded.ignitionrag.collections;

import java.util.List;
import java.util.stream.IntStream;

/** A passage's text and its embedding. */
@SuppressWarnings("ArrayRecordComponent") // The model and Lucene both deal in arrays, and chunks are never compared.
public record Chunk(String content, float[] vector) {
    public static List<Chunk> of(List<String> texts, List<float[]> vectors) {
        return IntStream.range(0, texts.size())
                .mapToObj(i -> new Chunk(texts.get(i), vectors.get(i)))
                .toList();
    }
}
