package dev.chartermcp.catalogues.miadi.memory;

import dev.chartermcp.api.miadi.tools.MiadiGetMemoryMetaInput;
import dev.chartermcp.api.miadi.tools.MiadiGetMemoryMetaOutput;
import dev.chartermcp.api.miadi.tools.MiadiGetMemoryMetaTool;
import dev.chartermcp.catalogues.miadi.spaces.SpacePolicy;
import dev.chartermcp.spi.ToolContext;
import reactor.core.publisher.Mono;

public final class MiadiGetMemoryMeta implements MiadiGetMemoryMetaTool {
    private final SpacePolicy policy;
    private final MemoryMapper mapper;

    MiadiGetMemoryMeta(SpacePolicy policy, MemoryMapper mapper) {
        this.policy = policy;
        this.mapper = mapper;
    }

    @Override
    public Mono<MiadiGetMemoryMetaOutput> call(MiadiGetMemoryMetaInput input, ToolContext context) {
        return policy.run(context, spaces -> new KeyReader(spaces, input.getKey()).describe())
                .map(mapper::toGetMemoryMeta);
    }
}
