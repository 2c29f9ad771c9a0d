package dev.chartermcp.codegen.merge;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One operation in each version that has it.
 *
 * @param draftedTool the name of its tool in the base
 * @param ourTools the names of the tools in the folder that are bound to it
 */
record Lineage(
        @Nullable Endpoint base,
        @Nullable Endpoint ours,
        @Nullable Endpoint theirs,
        @Nullable String draftedTool,
        List<String> ourTools) {
    /** In the base, the operations that left the description after their tools were deleted, in case they come back. */
    static final String DELETED = "deleted";

    /** Those of the description in its order, and then those that it has lost. An operation that only the author wrote has none. */
    static List<Lineage> of(Sides<Version> versions) {
        Sides<List<Endpoint>> all = versions.map(version -> Endpoint.in(version.openApi()));
        List<Endpoint> deleted = Endpoint.in(versions.base().get(DELETED));
        IdentityHashMap<Endpoint, Endpoint> toOurs = EndpointPairs.of(all.base(), all.ours());
        IdentityHashMap<Endpoint, Endpoint> toBase = EndpointPairs.of(all.theirs(), all.base());
        toBase.putAll(EndpointPairs.of(without(all.theirs(), toBase.keySet()), deleted));
        IdentityHashMap<Endpoint, Endpoint> addedByBoth = EndpointPairs.of(
                all.theirs().stream()
                        .filter(theirs -> !toOurs.containsKey(toBase.get(theirs)))
                        .toList(),
                without(all.ours(), toOurs.values()));

        Sides<Map<String, List<String>>> tools = versions.map(Version::toolsByOperation);
        Set<Endpoint> drafted = Sets.newIdentityHashSet();
        drafted.addAll(all.base());
        List<Lineage> lineages = new ArrayList<>();
        BiConsumer<@Nullable Endpoint, @Nullable Endpoint> add = (base, theirs) -> {
            Endpoint ours = toOurs.containsKey(base) ? toOurs.get(base) : addedByBoth.get(theirs);
            Endpoint origin = addedByBoth.containsKey(theirs) ? null : base;
            lineages.add(new Lineage(
                    origin,
                    ours,
                    theirs,
                    origin != null && drafted.contains(origin)
                            ? Iterables.getFirst(tools.base().getOrDefault(origin.id(), List.of()), null)
                            : null,
                    ours == null ? List.of() : tools.ours().getOrDefault(ours.id(), List.of())));
        };
        all.theirs().forEach(theirs -> add.accept(toBase.get(theirs), theirs));
        without(Lists.newArrayList(Iterables.concat(all.base(), deleted)), toBase.values())
                .forEach(base -> add.accept(base, null));
        return lineages;
    }

    /** The counterpart on one {@code side} of each operation in the base. */
    static IdentityHashMap<Endpoint, Endpoint> pairs(
            List<Lineage> lineages, Function<Lineage, @Nullable Endpoint> side) {
        IdentityHashMap<Endpoint, Endpoint> pairs = new IdentityHashMap<>();
        for (Lineage lineage : lineages) {
            Endpoint other = side.apply(lineage);
            if (lineage.base != null && other != null) {
                pairs.put(lineage.base, other);
            }
        }
        return pairs;
    }

    /** Its operationId after the merge: the author's, if they changed it, and else the description's. */
    String id() {
        if (ours != null && (base == null || theirs == null || !ours.id().equals(base.id()))) {
            return ours.id();
        }
        return requireNonNull(theirs == null ? base : theirs).id();
    }

    private static List<Endpoint> without(List<Endpoint> all, Collection<Endpoint> some) {
        Set<Endpoint> left = Sets.newIdentityHashSet();
        left.addAll(some);
        return all.stream().filter(each -> !left.contains(each)).toList();
    }
}
