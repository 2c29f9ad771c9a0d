package dev.chartermcp.nodes.graph;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Walks over ids joined by arrows. Each takes linear time and none recurses, so a long chain is no risk. */
public final class Digraph {
    private final Set<String> ids;
    private final Map<String, List<String>> successors = new HashMap<>();
    private final Map<String, List<String>> predecessors = new HashMap<>();

    public Digraph(Collection<String> ids) {
        this.ids = new LinkedHashSet<>(ids);
    }

    public void join(String from, String to) {
        successors.computeIfAbsent(from, unused -> new ArrayList<>()).add(to);
        predecessors.computeIfAbsent(to, unused -> new ArrayList<>()).add(from);
    }

    public List<String> predecessors(String id) {
        return predecessors.getOrDefault(id, List.of());
    }

    /** Each id after all its predecessors. Ids in a cycle, or behind one, are left out. */
    public List<String> order() {
        Map<String, Integer> arrived = new HashMap<>();
        List<String> order = new ArrayList<>();
        ids.stream().filter(id -> predecessors(id).isEmpty()).forEach(order::add);
        for (int i = 0; i < order.size(); i++) {
            for (String next : successors(order.get(i))) {
                if (arrived.merge(next, 1, Integer::sum) == predecessors(next).size()) {
                    order.add(next);
                }
            }
        }
        return order;
    }

    /** {@code starts} and everything behind them. */
    public Set<String> reachableFrom(Collection<String> starts) {
        Set<String> seen = new HashSet<>();
        starts.forEach(start -> spread(start, successors, seen));
        return seen;
    }

    /** The groups of ids that all lead to one another (Kosaraju's strongly connected components). */
    public List<List<String>> cycles() {
        Set<String> grouped = new HashSet<>();
        List<List<String>> cycles = new ArrayList<>();
        for (String id : lastFinishedFirst()) {
            List<String> group = spread(id, predecessors, grouped);
            if (group.size() > 1 || (group.size() == 1 && successors(id).contains(id))) {
                // The group was found against the arrows; turned round, a simple cycle reads in its own order.
                Collections.reverse(group.subList(1, group.size()));
                cycles.add(group);
            }
        }
        return cycles;
    }

    private List<String> successors(String id) {
        return successors.getOrDefault(id, List.of());
    }

    private Deque<String> lastFinishedFirst() {
        record Visit(String id, Iterator<String> remaining) {}
        Set<String> seen = new HashSet<>();
        Deque<String> finished = new ArrayDeque<>();
        Deque<Visit> path = new ArrayDeque<>();
        for (String root : ids) {
            if (seen.add(root)) {
                path.push(new Visit(root, successors(root).iterator()));
            }
            while (!path.isEmpty()) {
                Iterator<String> remaining = path.element().remaining();
                if (remaining.hasNext()) {
                    String next = remaining.next();
                    if (seen.add(next)) {
                        path.push(new Visit(next, successors(next).iterator()));
                    }
                } else {
                    finished.push(path.pop().id());
                }
            }
        }
        return finished;
    }

    /** Adds to {@code seen} what {@code start} leads to, and returns what was new. */
    private static List<String> spread(String start, Map<String, List<String>> arrows, Set<String> seen) {
        List<String> found = new ArrayList<>();
        if (seen.add(start)) {
            found.add(start);
        }
        for (int i = 0; i < found.size(); i++) {
            for (String next : arrows.getOrDefault(found.get(i), List.of())) {
                if (seen.add(next)) {
                    found.add(next);
                }
            }
        }
        return found;
    }
}
