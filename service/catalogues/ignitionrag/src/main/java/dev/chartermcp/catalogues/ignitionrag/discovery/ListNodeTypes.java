package dev.chartermcp.catalogues.ignitionrag.discovery;

import dev.chartermcp.api.ignitionrag.tools.ListNodeTypesInput;
import dev.chartermcp.api.ignitionrag.tools.ListNodeTypesOutput;
import dev.chartermcp.api.ignitionrag.tools.ListNodeTypesTool;
import dev.chartermcp.catalogues.ignitionrag.Registry;
import dev.chartermcp.nodes.NodeDefinition;
import dev.chartermcp.spi.ToolContext;
import java.util.List;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

public final class ListNodeTypes implements ListNodeTypesTool {
    private final DiscoveryMapper mapper;

    ListNodeTypes(DiscoveryMapper mapper) {
        this.mapper = mapper;
    }

    @Override
    public Mono<ListNodeTypesOutput> call(ListNodeTypesInput input, ToolContext context) {
        return Registry.use(context, registry -> Mono.just(list(registry.definitions(), input.getCategory())));
    }

    private ListNodeTypesOutput list(List<NodeDefinition> definitions, @Nullable String category) {
        return new ListNodeTypesOutput()
                .categories(definitions.stream()
                        .map(NodeDefinition::category)
                        .distinct()
                        .toList())
                .nodeTypes(definitions.stream()
                        .filter(definition -> category == null || category.equals(definition.category()))
                        .map(mapper::toSummary)
                        .toList());
    }
}
