package dev.chartermcp.embedded.ignitionrag.executors.rag;

import dev.chartermcp.embedded.ignitionrag.embedding.Embedder;
import dev.chartermcp.embedded.ignitionrag.engine.NodeCall;
import dev.chartermcp.embedded.ignitionrag.engine.NodeExecutor;
import dev.chartermcp.embedded.ignitionrag.engine.Outcome;
import dev.chartermcp.nodes.types.NodeType;
import dev.chartermcp.nodes.types.RagSemanticCacheConfig;
import java.time.Duration;
import java.util.Optional;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;

@Component
final class RagSemanticCache extends NodeExecutor<RagSemanticCacheConfig> {
    private final Embedder embedder;
    private final ResponseCache cache;

    RagSemanticCache(Embedder embedder, ResponseCache cache) {
        super(NodeType.RAG_SEMANTIC_CACHE, RagSemanticCacheConfig.class);
        this.embedder = embedder;
        this.cache = cache;
    }

    @Override
    protected Outcome run(RagSemanticCacheConfig config, NodeCall call) {
        String query = call.query();
        float[] meaning = embedder.embed(query);
        Optional<JsonNode> remembered = cache.closest(call, meaning, config.getThreshold());
        if (remembered.isPresent()) {
            return Outcome.of("hit", remembered.get());
        }
        call.context()
                .onResponse(response ->
                        cache.remember(call, meaning, response, Duration.ofSeconds(config.getTtlSeconds())));
        return Outcome.of("miss", query);
    }
}
