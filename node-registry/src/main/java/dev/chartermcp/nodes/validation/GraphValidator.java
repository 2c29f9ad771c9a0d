package dev.chartermcp.nodes.validation;

import dev.chartermcp.nodes.NodeRegistry;
import dev.chartermcp.nodes.graph.Graph;
import dev.chartermcp.nodes.wiring.Wiring;
import org.jspecify.annotations.Nullable;

/**
 * Finds every problem of a graph at once. Types, ports and config fields that the registry does not know are only
 * warnings, because the backend may know them.
 */
public final class GraphValidator {
    private final NodeRegistry registry;

    public GraphValidator(NodeRegistry registry) {
        this.registry = registry;
    }

    /** {@code defaultCollectionId} is the workflow's, and stands in for a node's missing {@code collectionId}. */
    public Verdict validate(Graph graph, @Nullable String defaultCollectionId) {
        Findings findings = new Findings();
        Wiring wiring = new Wiring(registry, graph);
        new ShapeRules(registry, findings).check(wiring);
        new EdgeRules(registry, findings).check(wiring);
        ConfigRules config = new ConfigRules(registry, findings, defaultCollectionId);
        graph.nodes().forEach(config::check);
        return findings.verdict();
    }
}
