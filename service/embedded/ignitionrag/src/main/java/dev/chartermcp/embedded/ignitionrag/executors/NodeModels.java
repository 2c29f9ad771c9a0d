package dev.chartermcp.embedded.ignitionrag.executors;

import dev.chartermcp.embedded.ignitionrag.engine.NodeCall;
import dev.chartermcp.embedded.ignitionrag.engine.Preflight;
import dev.chartermcp.embedded.ignitionrag.models.Models;
import dev.chartermcp.embedded.llm.Llm;
import dev.chartermcp.nodes.types.LlmChatConfig;
import java.util.Objects;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** The language model that a node's config chooses. Every type has the fields of llm.chat for that. */
@Component
public final class NodeModels {
    private final Models models;

    NodeModels(Models models) {
        this.models = models;
    }

    public Llm of(NodeCall call) {
        return choose(call.config(LlmChatConfig.class));
    }

    public void check(Preflight preflight) {
        LlmChatConfig config = preflight.config(LlmChatConfig.class);
        preflight.expect(
                () -> {
                    models.requireConfigured();
                    Stream.of(config.getLlmConfigId(), config.getFallbackLlmConfigId())
                            .filter(Objects::nonNull)
                            .forEach(models::require);
                },
                "The node will fail until it has a model.");
    }

    private Llm choose(LlmChatConfig config) {
        return models.choose(config.getLlmConfigId(), config.getFallbackLlmConfigId(), config.getModel());
    }
}
