package dev.chartermcp.codegen.diff;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** One thing in its two versions. */
public record Pair<T>(T before, T after) {
    public <R> Pair<R> map(Function<T, R> part) {
        return new Pair<>(part.apply(before), part.apply(after));
    }

    public boolean differs() {
        return !before.equals(after);
    }

    /** The members that both versions have, matched by name. */
    public <R> List<Pair<R>> kept(Function<T, Map<String, R>> members) {
        Map<String, R> now = members.apply(after);
        return members.apply(before).entrySet().stream()
                .filter(member -> now.containsKey(member.getKey()))
                .map(member -> new Pair<>(member.getValue(), requireNonNull(now.get(member.getKey()))))
                .toList();
    }

    public List<String> removed(Function<T, Collection<String>> names) {
        return missing(names.apply(before), names.apply(after));
    }

    public List<String> added(Function<T, Collection<String>> names) {
        return missing(names.apply(after), names.apply(before));
    }

    public static <R> Map<String, R> byName(Collection<R> members, Function<R, String> name) {
        Map<String, R> named = new LinkedHashMap<>();
        members.forEach(member -> named.put(name.apply(member), member));
        return named;
    }

    private static List<String> missing(Collection<String> names, Collection<String> from) {
        Set<String> present = new HashSet<>(from);
        return names.stream().filter(name -> !present.contains(name)).toList();
    }
}
