package dev.chartermcp.catalogues.miadi.memory;

import static java.util.Objects.requireNonNullElse;

import dev.chartermcp.api.miadi.tools.MiadiScanKeysInput;
import dev.chartermcp.api.miadi.tools.MiadiScanKeysOutput;
import dev.chartermcp.api.miadi.tools.MiadiScanKeysTool;
import dev.chartermcp.catalogues.miadi.spaces.PrivateNames;
import dev.chartermcp.catalogues.miadi.spaces.SpacePolicy;
import dev.chartermcp.catalogues.miadi.spaces.Spaces;
import dev.chartermcp.spi.ToolContext;
import reactor.core.publisher.Mono;

public final class MiadiScanKeys implements MiadiScanKeysTool {
    private static final String MORE = "The limit left out keys that match. Raise limit, or narrow the pattern.";

    private final SpacePolicy policy;
    private final MemoryMapper mapper;

    MiadiScanKeys(SpacePolicy policy, MemoryMapper mapper) {
        this.policy = policy;
        this.mapper = mapper;
    }

    @Override
    public Mono<MiadiScanKeysOutput> call(MiadiScanKeysInput input, ToolContext context) {
        return policy.run(context, spaces -> scan(input, spaces));
    }

    private Mono<MiadiScanKeysOutput> scan(MiadiScanKeysInput input, Spaces spaces) {
        PrivateNames.refuseIn("pattern", input.getPattern());
        var keys = new KeyLister(spaces);
        int limit = requireNonNullElse(input.getLimit(), KeyLister.DEFAULT_LIMIT);
        return keys.scan(input.getPattern(), input.getRegex(), input.getLimit())
                .flatMap(reply -> keys.hasMore(
                                input.getPattern(),
                                input.getRegex(),
                                KeyLister.keysOf(reply).size(),
                                limit)
                        .map(more -> more ? mapper.toScanKeys(reply).more(true).hint(MORE) : mapper.toScanKeys(reply)));
    }
}
