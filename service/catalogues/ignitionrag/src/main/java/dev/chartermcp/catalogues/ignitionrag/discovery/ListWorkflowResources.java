package dev.chartermcp.catalogues.ignitionrag.discovery;

import dev.chartermcp.api.ignitionrag.client.AgentsClient;
import dev.chartermcp.api.ignitionrag.client.CollectionsClient;
import dev.chartermcp.api.ignitionrag.client.LlmConfigsClient;
import dev.chartermcp.api.ignitionrag.model.Agent;
import dev.chartermcp.api.ignitionrag.model.DocumentCollection;
import dev.chartermcp.api.ignitionrag.model.LlmConfig;
import dev.chartermcp.api.ignitionrag.tools.ListWorkflowResourcesInput;
import dev.chartermcp.api.ignitionrag.tools.ListWorkflowResourcesOutput;
import dev.chartermcp.api.ignitionrag.tools.ListWorkflowResourcesTool;
import dev.chartermcp.api.ignitionrag.tools.SampleConfig;
import dev.chartermcp.catalogues.ignitionrag.Registry;
import dev.chartermcp.common.Json;
import dev.chartermcp.nodes.NodeRegistry;
import dev.chartermcp.nodes.types.NodeType;
import dev.chartermcp.spi.NotOfferedException;
import dev.chartermcp.spi.ToolContext;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import reactor.core.publisher.Mono;

public final class ListWorkflowResources implements ListWorkflowResourcesTool {
    private static final String LLM_CONFIG_FIELD = "llmConfigId";

    private final DiscoveryMapper mapper;

    ListWorkflowResources(DiscoveryMapper mapper) {
        this.mapper = mapper;
    }

    @Override
    public Mono<ListWorkflowResourcesOutput> call(ListWorkflowResourcesInput input, ToolContext context) {
        return Registry.use(
                context,
                registry -> Mono.zip(
                                context.backend(CollectionsClient.class).listCollections(null, null),
                                context.backend(AgentsClient.class).listAgents(),
                                llmConfigs(registry, context))
                        .map(found -> describe(found.getT1(), found.getT2(), found.getT3())));
    }

    /** Asked for only in a mode whose nodes can name one. */
    private static Mono<List<LlmConfig>> llmConfigs(NodeRegistry registry, ToolContext context) {
        return registry.require(NodeType.LLM_CHAT.id()).hasField(LLM_CONFIG_FIELD)
                ? context.backend(LlmConfigsClient.class)
                        .listLlmConfigs()
                        .onErrorReturn(NotOfferedException.class, List.of())
                : Mono.just(List.of());
    }

    private ListWorkflowResourcesOutput describe(
            List<DocumentCollection> collections, List<Agent> agents, List<LlmConfig> llmConfigs) {
        List<SampleConfig> samples = Stream.of(
                        sample(
                                NodeType.RAG_RETRIEVE,
                                "collectionId",
                                collections.stream().map(DocumentCollection::getId)),
                        sample(NodeType.LLM_AGENT, "agentId", agents.stream().map(Agent::getId)),
                        sample(
                                NodeType.LLM_CHAT,
                                LLM_CONFIG_FIELD,
                                llmConfigs.stream().map(LlmConfig::getId)))
                .flatMap(Optional::stream)
                .toList();
        return mapper.toOutput(samples, collections, agents, llmConfigs);
    }

    private static Optional<SampleConfig> sample(NodeType type, String field, Stream<String> ids) {
        return ids.findFirst()
                .map(id -> new SampleConfig()
                        .nodeType(type.id())
                        .config(Json.object().put(field, id)));
    }
}
