package dev.chartermcp.embedded.ignitionrag.executors.rag;

import dev.chartermcp.embedded.ignitionrag.embedding.Embedder;
import dev.chartermcp.embedded.ignitionrag.engine.NodeCall;
import dev.chartermcp.embedded.ignitionrag.engine.NodeExecutor;
import dev.chartermcp.embedded.ignitionrag.engine.NodeFailure;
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
    private final SourceState sources;

    RagSemanticCache(Embedder embedder, ResponseCache cache, SourceState sources) {
        super(NodeType.RAG_SEMANTIC_CACHE, RagSemanticCacheConfig.class);
        this.embedder = embedder;
        this.cache = cache;
        this.sources = sources;
    }

    @Override
    protected Outcome run(RagSemanticCacheConfig config, NodeCall call) {
        if (call.scope().has("item")) {
            throw NodeFailure.because(
                    "CACHE_IN_LOOP",
                    "A cache remembers the whole run's response, so it cannot answer for one pass of a loop. Put it before"
                            + " the loop, or in a workflow that tool.custom calls.");
        }
        boolean similar =
                call.given("similar").booleanValue(!call.given("threshold").isMissingNode());
        String state = sources.of(call.tenant());
        CacheKey key = CacheKey.of(call, state, similar, embedder);
        Optional<JsonNode> remembered = cache.closest(call, key, config.getThreshold());
        if (remembered.isPresent()) {
            return Outcome.of("hit", remembered.get());
        }
        call.context().onResponse(response -> {
            // The run may have read a change, which could be undone later.
            if (state.equals(sources.of(call.tenant()))) {
                cache.remember(call, key, response, Duration.ofSeconds(config.getTtlSeconds()));
            }
        });
        return Outcome.of("miss", call.query());
    }
}
