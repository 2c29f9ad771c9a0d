package dev.chartermcp.catalogues.ignitionrag.chat;

import dev.chartermcp.api.ignitionrag.tools.Passage;
import dev.chartermcp.common.Json;
import dev.chartermcp.spi.BackendException;
import dev.chartermcp.spi.ToolException;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The passages behind an answer. Deep research can cite hundreds, so only the best are shown, and as excerpts. */
final class Sources {
    private static final int MOST_SHOWN = 20;
    private static final int EXCERPT_LENGTH = 1000;

    private final Map<Identity, Passage> passages = new LinkedHashMap<>();

    void addAll(JsonNode sources) {
        for (JsonNode source : sources) {
            if (!source.isObject()) {
                throw unfit();
            }
            Passage passage = Json.MAPPER.treeToValue(source, Passage.class);
            passages.putIfAbsent(
                    new Identity(passage.getSource(), passage.getUrl(), passage.getContent()), excerpt(passage));
        }
    }

    static ToolException unfit() {
        return BackendException.badReply("held sources that do not match the contract");
    }

    List<Passage> best() {
        return passages.values().stream()
                .sorted(Comparator.comparing(Passage::getScore, Comparator.nullsLast(Comparator.reverseOrder())))
                .limit(MOST_SHOWN)
                .toList();
    }

    int omitted() {
        return Math.max(0, passages.size() - MOST_SHOWN);
    }

    private static Passage excerpt(Passage passage) {
        String content = passage.getContent();
        if (content == null || content.length() <= EXCERPT_LENGTH) {
            return passage;
        }
        int end = EXCERPT_LENGTH - 1;
        return passage.content(
                content.substring(0, Character.isLowSurrogate(content.charAt(end)) ? end - 1 : end) + "…");
    }

    private record Identity(
            @Nullable String source,
            @Nullable String url,
            @Nullable String content) {}
}
