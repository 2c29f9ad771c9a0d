package dev.chartermcp.codegen.schema;

import com.google.common.collect.Sets;
import dev.chartermcp.codegen.diagnostics.Findings;
import dev.chartermcp.codegen.source.Source;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Tells which targets of references lead back to each other. It is Tarjan's algorithm, with a stack of its own. */
final class Cycles {
    private final References references;
    private final UnaryOperator<Source> reading;
    private final IdentityHashMap<Source, Node> nodes = new IdentityHashMap<>();

    private static final class Node {
        final int index;
        final Iterator<Source> targets;
        int lowest;

        /** The index of the first node of its cycle, and the number of nodes in that. Zero until they are known. */
        int cycle;

        int cycleSize;

        Node(int index, Iterator<Source> targets) {
            this.index = index;
            this.targets = targets;
            lowest = index;
        }
    }

    Cycles(References references, UnaryOperator<Source> reading) {
        this.references = references;
        this.reading = reading;
    }

    boolean joins(Source one, Source other) {
        return node(one).cycle == node(other).cycle;
    }

    /** The number of schemas that {@code target} leads to and that lead back to it, with itself. */
    int sizeAround(Source target) {
        return node(target).cycleSize;
    }

    private Node node(Source target) {
        Node known = nodes.get(target);
        if (known != null) {
            return known;
        }
        Deque<Node> path = new ArrayDeque<>();
        Deque<Node> unsettled = new ArrayDeque<>();
        Node first = enter(target, path, unsettled);
        while (!path.isEmpty()) {
            Node node = path.element();
            if (node.targets.hasNext()) {
                Source next = node.targets.next();
                Node seen = nodes.get(next);
                if (seen == null) {
                    enter(next, path, unsettled);
                } else if (seen.cycle == 0) {
                    node.lowest = Math.min(node.lowest, seen.index);
                }
            } else {
                path.pop();
                if (node.lowest == node.index) {
                    settle(node.index, unsettled);
                } else {
                    path.element().lowest = Math.min(path.element().lowest, node.lowest);
                }
            }
        }
        return first;
    }

    private Node enter(Source target, Deque<Node> path, Deque<Node> unsettled) {
        Node node = new Node(nodes.size() + 1, targetsIn(target).iterator());
        nodes.put(target, node);
        path.push(node);
        unsettled.push(node);
        return node;
    }

    private static void settle(int cycle, Deque<Node> unsettled) {
        List<Node> members = new ArrayList<>();
        while (!unsettled.isEmpty() && unsettled.element().index >= cycle) {
            members.add(unsettled.pop());
        }
        for (Node member : members) {
            member.cycle = cycle;
            member.cycleSize = members.size();
        }
    }

    /** A broken reference leads nowhere, and is reported when it is resolved. */
    private List<Source> targetsIn(Source schema) {
        List<Source> targets = new ArrayList<>();
        Set<Source> seen = Sets.newIdentityHashSet();
        Deque<Source> waiting = new ArrayDeque<>(List.of(schema));
        while (!waiting.isEmpty()) {
            reading.apply(waiting.pop()).fields().forEach((keyword, field) -> {
                Applicator applicator = Applicator.in(keyword, field.value());
                if (applicator != null) {
                    for (Source member : Resolver.members(applicator, field).values()) {
                        if (seen.add(member)) {
                            waiting.push(member);
                        }
                    }
                } else if (keyword.equals("$ref")) {
                    references.target(field, new Findings()).ifPresent(target -> targets.add(target.source()));
                }
            });
        }
        return targets;
    }
}
