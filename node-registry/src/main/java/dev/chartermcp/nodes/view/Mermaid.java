package dev.chartermcp.nodes.view;

import dev.chartermcp.nodes.graph.Edge;
import dev.chartermcp.nodes.graph.Graph;
import dev.chartermcp.nodes.graph.Node;
import java.util.HashMap;
import java.util.Map;

/** A graph as a Mermaid flowchart. */
public final class Mermaid {
    private Mermaid() {}

    public static String of(Graph graph) {
        // Stored ids may hold anything, Mermaid's keywords included, so the diagram numbers the nodes itself.
        Map<String, String> names = new HashMap<>();
        StringBuilder diagram = new StringBuilder("flowchart LR\n");
        int count = 0;
        for (Node node : graph.nodes()) {
            String name = "n" + ++count;
            names.putIfAbsent(node.id(), name);
            diagram.append("  %s[\"%s<br/>%s\"]\n".formatted(name, text(node.label()), text(node.type())));
        }
        for (Edge edge : graph.edges()) {
            String from = names.get(edge.source());
            String to = names.get(edge.target());
            String port = edge.sourcePort();
            if (from != null && to != null) {
                diagram.append("  %s -->%s %s\n".formatted(from, port == null ? "" : "|\"" + text(port) + "\"|", to));
            }
        }
        return diagram.toString();
    }

    /** Everything but letters, digits and harmless punctuation becomes an entity, so no label is read as syntax. */
    private static String text(String raw) {
        StringBuilder text = new StringBuilder();
        raw.codePoints().forEach(c -> {
            if (Character.isLetterOrDigit(c) || " .,_-?!'".indexOf(c) >= 0) {
                text.appendCodePoint(c);
            } else {
                text.append(Character.isISOControl(c) ? " " : "#" + c + ";");
            }
        });
        return text.toString();
    }
}
