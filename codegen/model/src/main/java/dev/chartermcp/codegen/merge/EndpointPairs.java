package dev.chartermcp.codegen.merge;

import com.google.common.collect.Sets;
import dev.chartermcp.codegen.choice.Candidate;
import dev.chartermcp.codegen.edit.Trees;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the same operations in two versions, though the id or the path of one may have changed. */
final class EndpointPairs {
    private final List<Endpoint> earlier;
    private final List<Endpoint> later;
    private final IdentityHashMap<Endpoint, Endpoint> pairs = new IdentityHashMap<>();
    private final Set<Endpoint> found = Sets.newIdentityHashSet();

    private EndpointPairs(List<Endpoint> earlier, List<Endpoint> later) {
        this.earlier = earlier;
        this.later = later;
    }

    /** The counterpart among {@code later} of each of {@code earlier} that has one. The surest signs are tried first. */
    static IdentityHashMap<Endpoint, Endpoint> of(List<Endpoint> earlier, List<Endpoint> later) {
        EndpointPairs all = new EndpointPairs(earlier, later);
        all.pairBy(each -> List.of(each.describedId(), each.label()));
        all.pairBy(each -> List.of(each.describedId(), each.route()));
        // Where its id has gone to one operation and its route to another, it goes with the one that is more like it.
        IdentityHashMap<Endpoint, Endpoint> byId = all.matches(Endpoint::describedId);
        IdentityHashMap<Endpoint, Integer> distances = new IdentityHashMap<>();
        byId.forEach((one, sameId) ->
                Stream.of(one, sameId).forEach(each -> distances.put(each, distance(one, sameId))));
        all.matches(Endpoint::route).forEach((one, sameRoute) -> {
            int distance = distance(one, sameRoute);
            if (Stream.of(one, sameRoute).allMatch(each -> distance <= distances.getOrDefault(each, distance))) {
                all.pair(one, sameRoute);
            }
        });
        all.pairBy(Endpoint::describedId);
        all.pairBy(Endpoint::label);
        all.pairBy(Endpoint::route);
        all.pairBy(Endpoint::id);
        // With no id of its own, an operation is named after its path, so both change together.
        all.pairBy(each -> each.json().has("description")
                ? List.of(each.method(), each.json().path("description"))
                : new Object());
        return all.pairs;
    }

    private void pairBy(Function<Endpoint, Object> identity) {
        matches(identity).forEach(this::pair);
    }

    private void pair(Endpoint one, Endpoint other) {
        pairs.put(one, other);
        found.add(other);
    }

    /** Among those that are left, and only where {@code identity} tells one operation from all the others. */
    private IdentityHashMap<Endpoint, Endpoint> matches(Function<Endpoint, Object> identity) {
        IdentityHashMap<Endpoint, Endpoint> matches = new IdentityHashMap<>();
        Map<Object, List<Endpoint>> candidates =
                later.stream().filter(each -> !found.contains(each)).collect(Collectors.groupingBy(identity));
        earlier.stream()
                .filter(each -> !pairs.containsKey(each))
                .collect(Collectors.groupingBy(identity))
                .forEach((key, ones) -> {
                    List<Endpoint> others = candidates.getOrDefault(key, List.of());
                    if (ones.size() == 1 && others.size() == 1) {
                        matches.put(ones.get(0), others.get(0));
                    }
                });
        return matches;
    }

    private static int distance(Endpoint one, Endpoint other) {
        List<String> ids = List.of("operationId", Candidate.DESCRIBED_AS);
        return Trees.differences(
                one.json().deepCopy().without(ids), other.json().deepCopy().without(ids));
    }
}
