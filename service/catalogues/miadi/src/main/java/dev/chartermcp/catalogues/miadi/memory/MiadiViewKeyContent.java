package dev.chartermcp.catalogues.miadi.memory;

import dev.chartermcp.api.miadi.tools.MiadiViewKeyContentInput;
import dev.chartermcp.api.miadi.tools.MiadiViewKeyContentOutput;
import dev.chartermcp.api.miadi.tools.MiadiViewKeyContentTool;
import dev.chartermcp.catalogues.miadi.spaces.SpacePolicy;
import dev.chartermcp.spi.ToolContext;
import reactor.core.publisher.Mono;

public final class MiadiViewKeyContent implements MiadiViewKeyContentTool {
    private final SpacePolicy policy;
    private final MemoryMapper mapper;

    MiadiViewKeyContent(SpacePolicy policy, MemoryMapper mapper) {
        this.policy = policy;
        this.mapper = mapper;
    }

    @Override
    public Mono<MiadiViewKeyContentOutput> call(MiadiViewKeyContentInput input, ToolContext context) {
        return policy.run(context, spaces -> new KeyReader(spaces, input.getKey()).view())
                .map(mapper::toViewKeyContent);
    }
}
