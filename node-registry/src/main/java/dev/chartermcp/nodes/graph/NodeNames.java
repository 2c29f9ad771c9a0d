package dev.chartermcp.nodes.graph;

import static java.util.stream.Collectors.joining;

import dev.chartermcp.common.Nearest;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;

/** Finds nodes by label, ignoring letter case and outer spaces. */
public final class NodeNames {
    private static final int SUGGESTIONS = 3;

    private final Map<String, Map<String, Node>> byLabel = new HashMap<>();

    public NodeNames(Collection<Node> nodes) {
        nodes.forEach(this::add);
    }

    public void add(Node node) {
        labelledLike(node.label()).put(node.id(), node);
    }

    public void remove(Node node) {
        labelledLike(node.label()).remove(node.id());
    }

    /** The only node with this label. Otherwise throws {@link RefusedException}. */
    public Node labelled(String label) {
        Map<String, Node> matches = labelledLike(label);
        if (matches.size() == 1) {
            return matches.values().iterator().next();
        }
        if (matches.isEmpty()) {
            throw new RefusedException(
                    "NODE_NOT_FOUND", "No node has the id or label \"%s\".".formatted(label), suggestions(label));
        }
        throw new RefusedException(
                "AMBIGUOUS_NODE",
                "%d nodes are labelled \"%s\".".formatted(matches.size(), label),
                "Name the node by its id, such as %s."
                        .formatted(matches.keySet().stream().limit(SUGGESTIONS).collect(joining(" or "))));
    }

    private String suggestions(String name) {
        Map<String, Node> known = new HashMap<>();
        for (Map<String, Node> nodes : byLabel.values()) {
            nodes.values().forEach(node -> {
                known.put(node.id(), node);
                known.putIfAbsent(node.label(), node);
            });
        }
        return known.isEmpty()
                ? "The workflow has no nodes yet; add one first."
                : Nearest.to(name, known.keySet(), SUGGESTIONS).stream()
                        .map(nearest -> String.valueOf(known.get(nearest)))
                        .distinct()
                        .collect(joining(", ", "The nearest are ", "."));
    }

    private Map<String, Node> labelledLike(String label) {
        return byLabel.computeIfAbsent(label.strip().toLowerCase(Locale.ROOT), unused -> new LinkedHashMap<>());
    }
}
