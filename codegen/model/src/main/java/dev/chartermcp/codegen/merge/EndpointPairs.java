package dev.chartermcp.codegen.merge;

import com.google.common.collect.Sets;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Finds the same operations in two versions, though the id or the path of one may have changed. */
final class EndpointPairs {
    /** From the surest. Each pairs only what is left, and only where it tells one operation from all the others. */
    private static final List<Function<Endpoint, Object>> IDENTITIES = List.of(
            each -> List.of(each.describedId(), each.label()),
            each -> List.of(each.describedId(), each.route()),
            Endpoint::describedId,
            Endpoint::label,
            Endpoint::route,
            Endpoint::id,
            // With no id of its own, an operation is named after its path, so both change together.
            each -> each.json().has("description")
                    ? List.of(each.method(), each.json().path("description"))
                    : new Object());

    private EndpointPairs() {}

    /** The counterpart among {@code later} of each of {@code earlier} that has one. */
    static IdentityHashMap<Endpoint, Endpoint> of(List<Endpoint> earlier, List<Endpoint> later) {
        IdentityHashMap<Endpoint, Endpoint> pairs = new IdentityHashMap<>();
        Set<Endpoint> found = Sets.newIdentityHashSet();
        for (Function<Endpoint, Object> identity : IDENTITIES) {
            Map<Object, List<Endpoint>> candidates =
                    later.stream().filter(each -> !found.contains(each)).collect(Collectors.groupingBy(identity));
            earlier.stream()
                    .filter(each -> !pairs.containsKey(each))
                    .collect(Collectors.groupingBy(identity))
                    .forEach((key, ones) -> {
                        List<Endpoint> others = candidates.getOrDefault(key, List.of());
                        if (ones.size() == 1 && others.size() == 1) {
                            pairs.put(ones.get(0), others.get(0));
                            found.add(others.get(0));
                        }
                    });
        }
        return pairs;
    }
}
