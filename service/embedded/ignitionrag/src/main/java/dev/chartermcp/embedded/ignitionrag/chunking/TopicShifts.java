package dev.chartermcp.embedded.ignitionrag.chunking;

import dev.chartermcp.embedded.ignitionrag.embedding.Embedder;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Cuts where the meaning changes most: between the neighbouring sentences whose embeddings are least alike. */
final class TopicShifts implements Chunker {
    private static final int MAX_SENTENCE_CHARS = 300;
    private static final int MIN_SENTENCE_CHARS = 40;

    /** The share of sentence gaps that count as a change of topic. */
    private static final double SHIFTS = 0.2;

    private final Embedder embedder;

    TopicShifts(Embedder embedder) {
        this.embedder = embedder;
    }

    @Override
    public List<String> split(String text) {
        List<String> sentences = sentences(text);
        if (sentences.size() < 3) {
            return Prose.split(text);
        }
        List<float[]> vectors = embedder.embedAll(sentences);
        double[] likeness = IntStream.range(1, sentences.size())
                .mapToDouble(i -> Embedder.similarity(vectors.get(i - 1), vectors.get(i)))
                .toArray();
        double shift = DoubleStream.of(likeness).sorted().toArray()[(int) Math.ceil(likeness.length * SHIFTS) - 1];

        Chunks chunks = new Chunks();
        int start = 0;
        for (int end = 1; end <= sentences.size(); end++) {
            if (end == sentences.size() || likeness[end - 1] <= shift) {
                chunks.add(Prose.split(String.join(" ", sentences.subList(start, end))));
                start = end;
            }
        }
        return chunks.toList();
    }

    /** A very short sentence says too little to be compared, so it joins the next. */
    private static List<String> sentences(String text) {
        List<String> sentences = new ArrayList<>();
        Matcher ends = Prose.SENTENCE_END.matcher(text);
        for (int start = 0; start < text.length(); ) {
            int from = Math.min(start + MIN_SENTENCE_CHARS, text.length());
            int end = ends.find(from) ? ends.end() : text.length();
            sentences.addAll(Prose.split(text.substring(start, end), MAX_SENTENCE_CHARS));
            start = end;
        }
        return sentences;
    }
}
