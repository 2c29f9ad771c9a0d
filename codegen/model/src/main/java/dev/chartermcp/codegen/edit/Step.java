package dev.chartermcp.codegen.edit;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/**
 * What becomes of one entry of an object or a list.
 *
 * @param index of the entry as it was written, or {@link #NEW}
 * @param after missing if the entry is removed
 */
record Step(int index, String key, JsonNode before, JsonNode after) {
    static final int NEW = -1;

    private static final JsonNode NONE = MissingNode.getInstance();
    private static final String MERGE_KEY = "<<";
    private static final int MAX_PAIRS_COMPARED = 10_000;

    /** In the order of the text. With {@code expands}, what a YAML merge key brings in is written out. */
    static List<Step> ofObject(Span span, JsonNode before, JsonNode after, boolean expands) {
        Map<String, Step> written = new LinkedHashMap<>();
        for (Span.Entry entry : span.entries()) {
            String key = entry.key();
            Step step = new Step(written.size(), key, before.path(key), after.path(key));
            boolean staysMerged = key.equals(MERGE_KEY) && !before.has(key) && !expands;
            written.put(key, staysMerged ? new Step(step.index, key, before, before) : step);
        }
        Set<String> added = after.propertyNames().stream()
                .filter(key -> !written.containsKey(key) && (expands || !Trees.same(before.path(key), after.path(key))))
                .collect(Collectors.toCollection(LinkedHashSet::new));
        List<Step> removed = written.values().stream().filter(Step::removes).toList();
        if ((long) removed.size() * added.size() <= MAX_PAIRS_COMPARED) {
            // A key that is renamed keeps its place and its comments.
            for (Step step : removed) {
                added.stream()
                        .filter(key -> resembles(step.before, after.path(key)))
                        .min(Comparator.comparingInt(key -> Trees.differences(step.before, after.path(key))))
                        .ifPresent(key -> {
                            added.remove(key);
                            written.put(step.key, new Step(step.index, key, step.before, after.path(key)));
                        });
            }
        }
        return Trees.union(written.keySet(), after.propertyNames()).stream()
                .filter(key -> written.containsKey(key) || added.contains(key))
                .map(key -> written.getOrDefault(key, new Step(NEW, key, NONE, after.path(key))))
                .toList();
    }

    /** Between the elements that are known again, the others are paired in their order. */
    static List<Step> ofList(JsonNode before, JsonNode after) {
        Map<Object, TreeSet<Integer>> places = new HashMap<>();
        for (int i = 0; i < before.size(); i++) {
            places.computeIfAbsent(Trees.identity(before.path(i)), unused -> new TreeSet<>())
                    .add(i);
        }
        List<Step> steps = new ArrayList<>();
        Deque<JsonNode> unknown = new ArrayDeque<>();
        int next = 0;
        for (int j = 0; j <= after.size(); j++) {
            Integer known = j == after.size()
                    ? Integer.valueOf(before.size())
                    : places.getOrDefault(Trees.identity(after.path(j)), new TreeSet<>())
                            .ceiling(next);
            if (known == null) {
                unknown.add(after.path(j));
                continue;
            }
            for (; next < known; next++) {
                steps.add(new Step(next, "", before.path(next), unknown.isEmpty() ? NONE : unknown.remove()));
            }
            unknown.forEach(element -> steps.add(new Step(NEW, "", NONE, element)));
            unknown.clear();
            if (j < after.size()) {
                steps.add(new Step(known, "", before.path(known), after.path(j)));
                next++;
            }
        }
        return steps;
    }

    boolean removes() {
        return after.isMissingNode();
    }

    private static boolean resembles(JsonNode one, JsonNode other) {
        return one.isObject()
                && other.isObject()
                && one.propertyNames().stream().anyMatch(other::has);
    }
}
