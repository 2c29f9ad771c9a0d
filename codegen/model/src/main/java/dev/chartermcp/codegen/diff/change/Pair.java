package dev.chartermcp.codegen.diff.change;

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
    public <R> Map<String, Pair<R>> kept(Function<T, Map<String, R>> members) {
        Map<String, R> now = members.apply(after);
        Map<String, Pair<R>> kept = new LinkedHashMap<>();
        members.apply(before).forEach((name, was) -> {
            R is = now.get(name);
            if (is != null) {
                kept.put(name, new Pair<>(was, is));
            }
        });
        return kept;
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
