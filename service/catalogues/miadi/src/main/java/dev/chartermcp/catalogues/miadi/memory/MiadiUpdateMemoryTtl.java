package dev.chartermcp.catalogues.miadi.memory;

import dev.chartermcp.api.miadi.tools.MiadiUpdateMemoryTtlInput;
import dev.chartermcp.api.miadi.tools.MiadiUpdateMemoryTtlOutput;
import dev.chartermcp.api.miadi.tools.MiadiUpdateMemoryTtlTool;
import dev.chartermcp.catalogues.miadi.spaces.SpacePolicy;
import dev.chartermcp.spi.ToolContext;
import reactor.core.publisher.Mono;

public final class MiadiUpdateMemoryTtl implements MiadiUpdateMemoryTtlTool {
    private final SpacePolicy policy;
    private final MemoryMapper mapper;

    MiadiUpdateMemoryTtl(SpacePolicy policy, MemoryMapper mapper) {
        this.policy = policy;
        this.mapper = mapper;
    }

    @Override
    public Mono<MiadiUpdateMemoryTtlOutput> call(MiadiUpdateMemoryTtlInput input, ToolContext context) {
        return policy.run(context, spaces -> new KeyWriter(spaces, input.getKey()).expire(input.getTtl()))
                .map(mapper::toUpdateMemoryTtl);
    }
}
