package dev.chartermcp.embedded.ignitionrag.retrieval;

import dev.chartermcp.api.ignitionrag.model.Bm25Settings;
import dev.chartermcp.api.ignitionrag.model.HybridSearchSettings;
import dev.chartermcp.api.ignitionrag.model.RagConfig;
import java.text.Normalizer;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What to look for, and how. What is not said comes from the collection's settings.
 *
 * @param filename the only document to look in
 * @param overrides laid over the collection's settings, in order
 */
public record Search(
        String query,
        Mode mode,
        @Nullable Integer topK,
        @Nullable String filename,
        List<RagConfig> overrides) {

    /** Only the first runs the features that the collection turns on. The others are one plain search. */
    public enum Mode {
        CONFIGURED,
        KEYWORD,
        VECTOR,
        HYBRID
    }

    public static Search of(String query) {
        return new Search(
                Normalizer.normalize(query.strip(), Normalizer.Form.NFC), Mode.CONFIGURED, null, null, List.of());
    }

    public Search mode(Mode chosen) {
        return new Search(query, chosen, topK, filename, overrides);
    }

    public Search topK(@Nullable Integer count) {
        return new Search(query, mode, count, filename, overrides);
    }

    public Search filename(@Nullable String name) {
        return new Search(query, mode, topK, name, overrides);
    }

    public Search alpha(double weightOfMeaning) {
        return overriding(new RagConfig().hybridSearch(new HybridSearchSettings().alpha(weightOfMeaning)));
    }

    public Search bm25(double k1, double b) {
        return overriding(new RagConfig()
                .hybridSearch(new HybridSearchSettings()
                        .bm25(new Bm25Settings().k1(k1).b(b))));
    }

    public Search overriding(@Nullable RagConfig config) {
        return new Search(
                query,
                mode,
                topK,
                filename,
                Stream.concat(overrides.stream(), Stream.ofNullable(config)).toList());
    }
}
