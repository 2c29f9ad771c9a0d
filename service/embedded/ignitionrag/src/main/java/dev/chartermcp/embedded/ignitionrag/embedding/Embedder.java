package dev.chartermcp.embedded.ignitionrag.embedding;

import dev.chartermcp.embedded.BackendFolder;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.lucene.util.VectorUtil;
import org.springframework.stereotype.Component;

/** Unit vectors from all-MiniLM-L6-v2. The model is in the jar, and is loaded on first use. */
@Component
public final class Embedder {
    public static final String MODEL = "all-MiniLM-L6-v2";
    public static final int DIMENSIONS = 384;

    /** The model reads 128 tokens and ignores the rest, so a longer text is read in parts of about that size. */
    private static final int PART_CHARS = 480;

    private static final int MAX_PARTS = 8;

    private final BackendFolder folder;

    Embedder(BackendFolder folder) {
        this.folder = folder;
    }

    /** The cosine of two of our vectors: near 1 for the same meaning, near 0 for none in common. */
    public static double similarity(float[] one, float[] other) {
        return VectorUtil.dotProduct(one, other);
    }

    public float[] embed(String text) {
        MiniLm model = MiniLm.loaded(folder.resolve("native"));
        int length = Math.min(text.length(), PART_CHARS * MAX_PARTS);
        int parts = Math.max(1, (length + PART_CHARS - 1) / PART_CHARS);
        float[] sum = new float[DIMENSIONS];
        for (int i = 0; i < parts; i++) {
            VectorUtil.add(sum, model.vector(text.substring(length * i / parts, length * (i + 1) / parts)));
        }
        return VectorUtil.l2normalize(sum);
    }

    /** In the order given, on every core. */
    public List<float[]> embedAll(List<String> texts) {
        Map<String, float[]> vectors = texts.stream().distinct().toList().parallelStream()
                .collect(Collectors.toMap(Function.identity(), this::embed));
        return texts.stream()
                .map(text -> Objects.requireNonNull(vectors.get(text)))
                .toList();
    }
}
