package dev.chartermcp.nodes.edit;

import dev.chartermcp.common.Json;
import dev.chartermcp.common.schema.Coercion;
import dev.chartermcp.nodes.NodeDefinition;
import dev.chartermcp.nodes.NodeRegistry;
import dev.chartermcp.nodes.graph.Node;
import dev.chartermcp.nodes.graph.Problem;
import java.util.function.Consumer;
import tools.jackson.databind.node.ObjectNode;

/** Merges given fields into a node's config, and checks only those that differ from what is stored. */
final class ConfigPatch {
    private final NodeRegistry registry;

    ConfigPatch(NodeRegistry registry) {
        this.registry = registry;
    }

    /** The node with the merged config. What is wrong goes to {@code report}, so that the batch can carry on. */
    Node apply(Node node, ObjectNode patch, Consumer<Problem> report) {
        ObjectNode config = node.config();
        ObjectNode changed = Json.object();
        patch.forEachEntry((field, value) -> {
            if (value.isNull()) {
                config.remove(field);
            } else {
                registry.providerKey(node.type(), field, value)
                        .or(() -> registry.otherMode(field))
                        .ifPresentOrElse(report, () -> changed.set(field, value.deepCopy()));
            }
        });
        registry.find(node.type()).ifPresent(definition -> {
            Coercion.apply(definition.configSchema(), changed);
            check(definition, config, changed, report);
        });
        return node.withConfig(config.setAll(changed));
    }

    private void check(NodeDefinition definition, ObjectNode stored, ObjectNode changed, Consumer<Problem> report) {
        ObjectNode checked = Json.object();
        changed.forEachEntry((field, value) -> {
            boolean foreign = stored.has(field) && !definition.hasField(field);
            if (!foreign && !value.equals(stored.get(field))) {
                checked.set(field, value);
            }
        });
        registry.schemaProblems(definition, checked).stream()
                .filter(problem -> !(problem.keyword().equals("required") && definition.hasField(problem.path())))
                .map(problem -> new Problem(
                        "INVALID_CONFIG",
                        "config." + problem.message(),
                        "get_node_definition shows the config of %s, with an example.".formatted(definition.type())))
                .forEach(report);
    }
}
