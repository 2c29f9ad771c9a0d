package dev.chartermcp.catalogues.miadi.memory;

import dev.chartermcp.api.miadi.model.KeyList;
import dev.chartermcp.api.miadi.tools.MiadiSearchClusterInput;
import dev.chartermcp.api.miadi.tools.MiadiSearchClusterOutput;
import dev.chartermcp.api.miadi.tools.MiadiSearchClusterTool;
import dev.chartermcp.catalogues.miadi.spaces.PrivateNames;
import dev.chartermcp.catalogues.miadi.spaces.SpacePolicy;
import dev.chartermcp.catalogues.miadi.spaces.Spaces;
import dev.chartermcp.spi.ToolContext;
import reactor.core.publisher.Mono;

public final class MiadiSearchCluster implements MiadiSearchClusterTool {
    private final SpacePolicy policy;
    private final MemoryMapper mapper;

    MiadiSearchCluster(SpacePolicy policy, MemoryMapper mapper) {
        this.policy = policy;
        this.mapper = mapper;
    }

    @Override
    public Mono<MiadiSearchClusterOutput> call(MiadiSearchClusterInput input, ToolContext context) {
        return policy.run(context, spaces -> search(input.getTerm(), spaces)).map(mapper::toSearchCluster);
    }

    private static Mono<KeyList> search(String term, Spaces spaces) {
        PrivateNames.refuseIn("term", term);
        return DirectListing.orElse(
                spaces,
                memory -> memory.searchCluster(term),
                () -> new KeyLister(spaces).all(KeyQuery.containing(term)));
    }
}
