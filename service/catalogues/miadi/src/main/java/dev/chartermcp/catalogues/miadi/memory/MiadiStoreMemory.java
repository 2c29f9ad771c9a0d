package dev.chartermcp.catalogues.miadi.memory;

import dev.chartermcp.api.miadi.tools.MiadiStoreMemoryInput;
import dev.chartermcp.api.miadi.tools.MiadiStoreMemoryOutput;
import dev.chartermcp.api.miadi.tools.MiadiStoreMemoryTool;
import dev.chartermcp.catalogues.miadi.spaces.SpacePolicy;
import dev.chartermcp.spi.ToolContext;
import reactor.core.publisher.Mono;

public final class MiadiStoreMemory implements MiadiStoreMemoryTool {
    private final SpacePolicy policy;
    private final MemoryMapper mapper;

    MiadiStoreMemory(SpacePolicy policy, MemoryMapper mapper) {
        this.policy = policy;
        this.mapper = mapper;
    }

    @Override
    public Mono<MiadiStoreMemoryOutput> call(MiadiStoreMemoryInput input, ToolContext context) {
        return policy.run(context, spaces -> new KeyWriter(spaces, input.getKey()).store(mapper.toRequest(input)))
                .map(mapper::toStoreMemory);
    }
}
