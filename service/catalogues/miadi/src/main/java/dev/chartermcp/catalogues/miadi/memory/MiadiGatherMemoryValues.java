package dev.chartermcp.catalogues.miadi.memory;

import static java.util.Objects.requireNonNullElse;

import dev.chartermcp.api.miadi.model.MemoryItem;
import dev.chartermcp.api.miadi.model.MemoryItems;
import dev.chartermcp.api.miadi.tools.MiadiGatherMemoryValuesInput;
import dev.chartermcp.api.miadi.tools.MiadiGatherMemoryValuesOutput;
import dev.chartermcp.api.miadi.tools.MiadiGatherMemoryValuesTool;
import dev.chartermcp.catalogues.miadi.spaces.PrivateNames;
import dev.chartermcp.catalogues.miadi.spaces.SpacePolicy;
import dev.chartermcp.catalogues.miadi.spaces.Spaces;
import dev.chartermcp.spi.ToolContext;
import java.util.List;
import reactor.core.publisher.Mono;

public final class MiadiGatherMemoryValues implements MiadiGatherMemoryValuesTool {
    private static final int DEFAULT_LIMIT = 300;
    private static final int DEFAULT_SCAN_LIMIT = 3000;
    private static final String MORE =
            "The limit left out keys that match. Raise limit and scanLimit, or narrow the pattern.";

    private final SpacePolicy policy;
    private final MemoryMapper mapper;

    MiadiGatherMemoryValues(SpacePolicy policy, MemoryMapper mapper) {
        this.policy = policy;
        this.mapper = mapper;
    }

    @Override
    public Mono<MiadiGatherMemoryValuesOutput> call(MiadiGatherMemoryValuesInput input, ToolContext context) {
        return policy.run(context, spaces -> gather(input, spaces).flatMap(reply -> describe(reply, input, spaces)));
    }

    private Mono<MiadiGatherMemoryValuesOutput> describe(
            MemoryItems reply, MiadiGatherMemoryValuesInput input, Spaces spaces) {
        int limit = Math.min(
                requireNonNullElse(input.getLimit(), DEFAULT_LIMIT),
                requireNonNullElse(input.getScanLimit(), DEFAULT_SCAN_LIMIT));
        MiadiGatherMemoryValuesOutput output = mapper.toGatherMemoryValues(reply);
        return new KeyLister(spaces)
                .hasMore(
                        input.getPattern(),
                        input.getRegex(),
                        ValueCollector.itemsOf(reply).size(),
                        limit)
                .map(more -> more ? output.more(true).hint(MORE) : output);
    }

    private static Mono<MemoryItems> gather(MiadiGatherMemoryValuesInput input, Spaces spaces) {
        PrivateNames.refuseIn("pattern", input.getPattern());
        var values = new ValueCollector(spaces);
        return DirectListing.orElse(
                spaces,
                memory -> memory.gatherMemoryValues(
                        input.getPattern(), input.getRegex(), input.getLimit(), input.getScanLimit()),
                reply -> stands(reply, values),
                () -> new KeyLister(spaces)
                        .first(
                                requireNonNullElse(input.getScanLimit(), DEFAULT_SCAN_LIMIT),
                                KeyQuery.matching(input.getPattern(), input.getRegex()))
                        .flatMap(names -> values.collect(names, requireNonNullElse(input.getLimit(), DEFAULT_LIMIT))));
    }

    /** The published API may count keys that it does not return, and those could be private. */
    private static boolean stands(MemoryItems reply, ValueCollector values) {
        List<MemoryItem> items = ValueCollector.itemsOf(reply);
        return requireNonNullElse(reply.getCount(), 0) <= items.size()
                && items.stream().allMatch(values::mayShow);
    }
}
