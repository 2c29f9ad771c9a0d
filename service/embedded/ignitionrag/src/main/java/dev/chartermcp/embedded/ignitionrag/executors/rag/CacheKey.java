package dev.chartermcp.embedded.ignitionrag.executors.rag;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chartermcp.common.Digests;
import dev.chartermcp.common.Json;
import dev.chartermcp.embedded.ignitionrag.embedding.Embedder;
import dev.chartermcp.embedded.ignitionrag.engine.NodeCall;
import java.text.Normalizer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.cfg.JsonNodeFeature;
import tools.jackson.databind.node.ObjectNode;

/**
 * What a response is remembered under.
 *
 * @param exactPart a digest of what must be equal: the {@link SourceState}, the run's other input, and all or some of the question
 * @param meaning of the question, if it need only be similar
 */
@SuppressWarnings("ArrayRecordComponent")
record CacheKey(String exactPart, float @Nullable [] meaning) {
    /** The embedding model reads English words. Numbers, symbols and other scripts all look much alike to it. */
    private static final Pattern LEFT_TO_THE_MODEL = Pattern.compile("[\\p{IsLatin}\\s?!,.'’]+");

    static CacheKey of(NodeCall call, String sources, boolean similar, Embedder embedder) {
        String query = call.query();
        String question = Normalizer.normalize(query.strip(), Normalizer.Form.NFC);
        JsonNode equal = Json.array()
                .add(sources)
                .add(
                        similar
                                ? LEFT_TO_THE_MODEL
                                        .matcher(question)
                                        .replaceAll(" ")
                                        .strip()
                                : question)
                .add(without(query, call.scope().path("input")))
                .add(without(query, call.value("query")));
        return new CacheKey(digest(equal), similar ? embedder.embed(question) : null);
    }

    /** What else came with the query. */
    private static @Nullable JsonNode without(String query, JsonNode value) {
        if (!(value.deepCopy() instanceof ObjectNode fields)) {
            return null;
        }
        Stream.concat(Stream.of("query"), fields.propertyNames().stream())
                .filter(name -> query.equals(fields.path(name).stringValue(null)))
                .findFirst()
                .ifPresent(fields::putNull);
        return fields;
    }

    private static String digest(JsonNode value) {
        byte[] json = Json.MAPPER
                .writer()
                .with(JsonNodeFeature.WRITE_PROPERTIES_SORTED)
                .writeValueAsBytes(value);
        return Digests.sha256(new String(json, UTF_8));
    }
}
