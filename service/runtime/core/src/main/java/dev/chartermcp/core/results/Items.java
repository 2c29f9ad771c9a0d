package dev.chartermcp.core.results;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;

/** The items of a result's pageable lists as one sequence, in which a place can be found again after it has changed. */
final class Items {
    static final int NEIGHBOURS = 4;

    private static final int ABSENT = -1;
    private static final int AMBIGUOUS = -2;

    /** The fingerprints of the items on each side of a place, nearest first. */
    record Neighbours(List<Integer> before, List<Integer> after) {
        static final Neighbours NONE = new Neighbours(List.of(), List.of());
    }

    private final List<ArrayNode> lists;
    private final int[] prints;
    private final int[] sorted;

    Items(List<ArrayNode> lists) {
        this.lists = lists;
        this.prints = IntStream.range(0, lists.size())
                .flatMap(list -> lists.get(list).valueStream().mapToInt(item -> list + print(item)))
                .toArray();
        this.sorted = prints.clone();
        Arrays.sort(sorted);
    }

    int count() {
        return prints.length;
    }

    /** Takes the first {@code count} items out of the result. Places still count them. */
    void drop(int count) {
        int left = count;
        for (ArrayNode list : lists) {
            List<JsonNode> kept = list.valueStream().skip(left).toList();
            left -= list.size() - kept.size();
            list.removeAll().addAll(kept);
        }
    }

    /** Of the place before item {@code next}. Each side stops at an item that has a twin, which marks no one place. */
    Neighbours around(int next) {
        return new Neighbours(side(next - 1, -1), side(next, 1));
    }

    /** The first item past the place; empty if its neighbours are all gone, or no longer agree on it. */
    OptionalInt find(Neighbours neighbours) {
        List<Integer> before = survivors(neighbours.before());
        List<Integer> after = survivors(neighbours.after());
        List<Integer> inOrder = new ArrayList<>(after);
        before.forEach(index -> inOrder.add(0, index));
        if (inOrder.isEmpty()
                || inOrder.contains(AMBIGUOUS)
                || !inOrder.equals(inOrder.stream().sorted().toList())) {
            return OptionalInt.empty();
        }
        return OptionalInt.of(before.isEmpty() ? after.get(0) : before.get(0) + 1);
    }

    private List<Integer> side(int first, int step) {
        return IntStream.iterate(first, i -> i >= 0 && i < prints.length && !hasTwin(prints[i]), i -> i + step)
                .limit(NEIGHBOURS)
                .mapToObj(i -> prints[i])
                .toList();
    }

    private List<Integer> survivors(List<Integer> side) {
        return side.stream()
                .map(print -> hasTwin(print)
                        ? AMBIGUOUS
                        : IntStream.range(0, prints.length)
                                .filter(i -> prints[i] == print)
                                .findFirst()
                                .orElse(ABSENT))
                .filter(index -> index != ABSENT)
                .toList();
    }

    private boolean hasTwin(int print) {
        int i = Arrays.binarySearch(sorted, print);
        return i >= 0 && ((i > 0 && sorted[i - 1] == print) || (i + 1 < sorted.length && sorted[i + 1] == print));
    }

    /** An item with an id or a key stays the same item when its other fields change. */
    private static int print(JsonNode item) {
        return Fingerprints.ofValue(
                item.hasNonNull("id") ? item.get("id") : item.hasNonNull("key") ? item.get("key") : item);
    }
}
