package dev.chartermcp.catalogues.miadi.memory;

import dev.chartermcp.api.miadi.model.KeyList;
import dev.chartermcp.api.miadi.model.MemoryItems;
import dev.chartermcp.api.miadi.tools.MiadiCollectMemoryInput;
import dev.chartermcp.api.miadi.tools.MiadiCollectMemoryOutput;
import dev.chartermcp.api.miadi.tools.MiadiCollectMemoryTool;
import dev.chartermcp.catalogues.miadi.spaces.PrivateNames;
import dev.chartermcp.catalogues.miadi.spaces.SpacePolicy;
import dev.chartermcp.catalogues.miadi.spaces.Spaces;
import dev.chartermcp.spi.ToolContext;
import java.util.List;
import reactor.core.publisher.Mono;

public final class MiadiCollectMemory implements MiadiCollectMemoryTool {
    private final SpacePolicy policy;
    private final MemoryMapper mapper;

    MiadiCollectMemory(SpacePolicy policy, MemoryMapper mapper) {
        this.policy = policy;
        this.mapper = mapper;
    }

    @Override
    public Mono<MiadiCollectMemoryOutput> call(MiadiCollectMemoryInput input, ToolContext context) {
        return policy.run(
                        context,
                        spaces -> collect(input.getKeys().stream().distinct().toList(), spaces))
                .map(mapper::toCollectMemory);
    }

    private static Mono<MemoryItems> collect(List<String> keys, Spaces spaces) {
        keys.forEach(key -> PrivateNames.refuseIn("A key", key));
        return new ValueCollector(spaces).collect(new KeyList().keys(keys), keys.size());
    }
}
