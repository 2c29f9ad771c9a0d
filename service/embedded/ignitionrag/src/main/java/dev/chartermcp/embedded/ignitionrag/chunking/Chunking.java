package dev.chartermcp.embedded.ignitionrag.chunking;

import dev.chartermcp.embedded.ignitionrag.embedding.Embedder;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Chooses a strategy and applies it. A text that suits none is split at paragraphs and sentences. */
@Component
public final class Chunking {
    /** The chunks, and why that strategy made them: explicit, auto or default-fallback. */
    public record Result(Strategy strategy, String reason, List<String> chunks, List<String> warnings) {}

    private final Embedder embedder;

    Chunking(Embedder embedder) {
        this.embedder = embedder;
    }

    /**
     * Splits by the first strategy that fits the text.
     *
     * @param chosen the collection's strategy, which is tried first
     * @param likely the strategies that the document's format suggests, best first
     */
    public Result split(String text, @Nullable Strategy chosen, List<Strategy> likely) {
        List<String> warnings = List.of();
        if (chosen != null) {
            List<String> chunks = chunker(chosen).split(text);
            if (!chunks.isEmpty()) {
                return new Result(chosen, "explicit", chunks, warnings);
            }
            warnings = List.of(
                    "The text lacks the structure that " + chosen.id() + " needs, so it was split another way.");
        }
        for (Strategy strategy : likely) {
            List<String> chunks = chunker(strategy).split(text);
            if (!chunks.isEmpty()) {
                return new Result(strategy, "auto", chunks, warnings);
            }
        }
        return new Result(Strategy.DEFAULT, "default-fallback", Prose.split(text), warnings);
    }

    private Chunker chunker(Strategy strategy) {
        return switch (strategy) {
            case DEFAULT -> Prose::split;
            case MARKDOWN_HEADING -> new MarkdownHeadings();
            case LEGAL_ARTICLE -> NumberedProvisions.ARTICLES;
            case REGULATORY_SECTION -> NumberedProvisions.SECTIONS;
            case CSV_ROW_GROUPED -> new CsvRows();
            case EMAIL_THREAD -> new EmailThread();
            case SEMANTIC -> new TopicShifts(embedder);
        };
    }
}
