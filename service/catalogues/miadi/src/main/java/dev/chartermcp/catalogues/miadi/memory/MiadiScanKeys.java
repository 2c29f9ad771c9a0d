package dev.chartermcp.catalogues.miadi.memory;

import static java.util.Objects.requireNonNullElse;

import dev.chartermcp.api.miadi.model.KeyList;
import dev.chartermcp.api.miadi.tools.MiadiScanKeysInput;
import dev.chartermcp.api.miadi.tools.MiadiScanKeysOutput;
import dev.chartermcp.api.miadi.tools.MiadiScanKeysTool;
import dev.chartermcp.catalogues.miadi.spaces.PrivateNames;
import dev.chartermcp.catalogues.miadi.spaces.SpacePolicy;
import dev.chartermcp.catalogues.miadi.spaces.Spaces;
import dev.chartermcp.spi.ToolContext;
import reactor.core.publisher.Mono;

public final class MiadiScanKeys implements MiadiScanKeysTool {
    private static final int DEFAULT_LIMIT = 4444;

    private final SpacePolicy policy;
    private final MemoryMapper mapper;

    MiadiScanKeys(SpacePolicy policy, MemoryMapper mapper) {
        this.policy = policy;
        this.mapper = mapper;
    }

    @Override
    public Mono<MiadiScanKeysOutput> call(MiadiScanKeysInput input, ToolContext context) {
        return policy.run(context, spaces -> scan(input, spaces)).map(mapper::toScanKeys);
    }

    private static Mono<KeyList> scan(MiadiScanKeysInput input, Spaces spaces) {
        PrivateNames.refuseIn("pattern", input.getPattern());
        return DirectListing.orElse(
                spaces,
                memory -> memory.scanKeys(input.getPattern(), input.getRegex(), input.getLimit()),
                () -> new KeyLister(spaces)
                        .first(
                                requireNonNullElse(input.getLimit(), DEFAULT_LIMIT),
                                KeyQuery.matching(input.getPattern(), input.getRegex())));
    }
}
