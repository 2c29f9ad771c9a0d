package dev.chartermcp.codegen.edit;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** Compares JSON values by what they mean, and not by how an editor left them. */
public final class Trees {
    private Trees() {}

    /** The order of keys does not count, and {@code 1.0} is {@code 1}. */
    public static boolean same(JsonNode one, JsonNode other) {
        return one.equals(
                (a, b) -> a.isNumber() && b.isNumber()
                        ? a.decimalValue().compareTo(b.decimalValue())
                        : a.equals(b) ? 0 : 1,
                other);
    }

    /** What an element of a list is known by, whatever else in it changes: a name and place, a reference, or a type. */
    public static Object identity(JsonNode element) {
        if (element.path("name").isString()) {
            return List.of(element.path("name"), element.path("in"));
        }
        return Stream.of("$ref", "type")
                .filter(key -> element.path(key).isString())
                .<Object>map(key -> List.of(key, element.path(key)))
                .findFirst()
                .orElseGet(() -> element.isNumber() ? element.decimalValue().stripTrailingZeros() : element);
    }

    /** The keys of {@code first}, with each that only {@code second} has after the one that it follows there. */
    public static <K> List<K> union(Collection<K> first, Collection<K> second) {
        Set<K> known = new HashSet<>(first);
        List<K> all = new ArrayList<>();
        Map<K, List<K>> followers = new HashMap<>();
        List<K> run = all;
        for (K key : second) {
            if (known.contains(key)) {
                run = followers.computeIfAbsent(key, unused -> new ArrayList<>());
            } else {
                run.add(key);
            }
        }
        for (K key : first) {
            all.add(key);
            all.addAll(followers.getOrDefault(key, List.of()));
        }
        return all;
    }

    /** In how many places they differ. The order of a list's members does not count, if they can be told apart. */
    public static int differences(JsonNode one, JsonNode other) {
        if (one.isArray() && other.isArray()) {
            Map<Object, JsonNode> ones = byIdentity(one);
            Map<Object, JsonNode> others = byIdentity(other);
            if (ones.size() == one.size() && others.size() == other.size()) {
                JsonNode none = MissingNode.getInstance();
                return union(ones.keySet(), others.keySet()).stream()
                        .mapToInt(key -> differences(ones.getOrDefault(key, none), others.getOrDefault(key, none)))
                        .sum();
            }
        }
        if (!one.isObject() || !other.isObject()) {
            return same(one, other) ? 0 : 1;
        }
        return union(one.propertyNames(), other.propertyNames()).stream()
                .mapToInt(key -> differences(one.path(key), other.path(key)))
                .sum();
    }

    private static Map<Object, JsonNode> byIdentity(JsonNode list) {
        Map<Object, JsonNode> members = new HashMap<>();
        list.forEach(member -> members.put(identity(member), member));
        return members;
    }
}
