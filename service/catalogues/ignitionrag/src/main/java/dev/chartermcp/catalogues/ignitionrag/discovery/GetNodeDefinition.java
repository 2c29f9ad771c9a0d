package dev.chartermcp.catalogues.ignitionrag.discovery;

import dev.chartermcp.api.ignitionrag.tools.GetNodeDefinitionInput;
import dev.chartermcp.api.ignitionrag.tools.GetNodeDefinitionOutput;
import dev.chartermcp.api.ignitionrag.tools.GetNodeDefinitionTool;
import dev.chartermcp.catalogues.ignitionrag.Registry;
import dev.chartermcp.spi.ToolContext;
import reactor.core.publisher.Mono;

public final class GetNodeDefinition implements GetNodeDefinitionTool {
    private final DiscoveryMapper mapper;

    GetNodeDefinition(DiscoveryMapper mapper) {
        this.mapper = mapper;
    }

    @Override
    public Mono<GetNodeDefinitionOutput> call(GetNodeDefinitionInput input, ToolContext context) {
        return Registry.use(context, registry -> Mono.just(mapper.toOutput(registry.require(input.getNodeType()))));
    }
}
