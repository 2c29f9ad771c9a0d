package dev.chartermcp.catalogues.miadi.memory;

import dev.chartermcp.api.miadi.model.MemoryLookup;
import dev.chartermcp.api.miadi.tools.MiadiGetMemoryInput;
import dev.chartermcp.api.miadi.tools.MiadiGetMemoryOutput;
import dev.chartermcp.api.miadi.tools.MiadiGetMemoryTool;
import dev.chartermcp.catalogues.miadi.spaces.PrivateNames;
import dev.chartermcp.catalogues.miadi.spaces.SpacePolicy;
import dev.chartermcp.catalogues.miadi.spaces.Spaces;
import dev.chartermcp.spi.ToolContext;
import dev.chartermcp.spi.ToolException;
import reactor.core.publisher.Mono;

public final class MiadiGetMemory implements MiadiGetMemoryTool {
    private final SpacePolicy policy;
    private final MemoryMapper mapper;

    MiadiGetMemory(SpacePolicy policy, MemoryMapper mapper) {
        this.policy = policy;
        this.mapper = mapper;
    }

    @Override
    public Mono<MiadiGetMemoryOutput> call(MiadiGetMemoryInput input, ToolContext context) {
        return policy.run(
                        context,
                        spaces -> Boolean.TRUE.equals(input.getList()) ? list(input, spaces) : read(input, spaces))
                .map(mapper::toGetMemory);
    }

    private static Mono<MemoryLookup> read(MiadiGetMemoryInput input, Spaces spaces) {
        String key = input.getKey();
        if (key == null) {
            throw new ToolException("INVALID_ARGUMENTS", "key is missing.", "Give a key to read, or set list to true.");
        }
        return new KeyReader(spaces, key).get(input.getType());
    }

    private Mono<MemoryLookup> list(MiadiGetMemoryInput input, Spaces spaces) {
        PrivateNames.refuseIn("key", input.getKey());
        PrivateNames.refuseIn("pattern", input.getPattern());
        return DirectListing.orElse(
                spaces,
                memory -> memory.getMemory(null, "true", input.getPattern(), input.getType()),
                reply -> DirectListing.allShared(reply.getKeys()),
                () -> new KeyLister(spaces)
                        .all(KeyQuery.matching(input.getPattern(), null))
                        .map(mapper::toLookup));
    }
}
