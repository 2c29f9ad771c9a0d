package dev.chartermcp.nodes.validation;

import dev.chartermcp.common.schema.SchemaProblem;
import dev.chartermcp.nodes.NodeDefinition;
import dev.chartermcp.nodes.NodeRegistry;
import dev.chartermcp.nodes.Port;
import dev.chartermcp.nodes.graph.Node;
import dev.chartermcp.nodes.graph.Problem;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** Each node has a known type, a config that fits its schema, and no provider's key. */
record ConfigRules(
        NodeRegistry registry, Findings findings, @Nullable String defaultCollectionId) {
    void check(Node node) {
        Optional<NodeDefinition> definition = registry.find(node.type());
        List<String> unknownFields = new ArrayList<>();
        node.config().forEachEntry((field, value) -> {
            Optional<Problem> key = registry.providerKey(node.type(), field, value);
            Optional<Problem> otherMode = registry.otherMode(field);
            if (key.isPresent()) {
                findings.error(about(node, key.get()));
            } else if (otherMode.isPresent()) {
                findings.warning(about(node, otherMode.get()));
            } else if (definition.filter(known -> known.hasField(field)).isEmpty()) {
                unknownFields.add(field);
            }
        });
        definition.ifPresentOrElse(
                known -> checkFields(node, known, unknownFields),
                () -> findings.warning(about(node, registry.unknownType(node.type()))));
    }

    private void checkFields(Node node, NodeDefinition definition, List<String> unknownFields) {
        ObjectNode config = definition.effectiveConfig(node, defaultCollectionId);
        unknownFields.forEach(config::putNull);
        for (SchemaProblem problem : registry.schemaProblems(definition, config)) {
            String message = "config." + problem.message();
            if (problem.keyword().equals("additionalProperties")) {
                findings.warning(about(
                        node,
                        new Problem(
                                "UNKNOWN_CONFIG_FIELD",
                                message,
                                "If it is a mistake, set it to null with update_node_config.")));
            } else {
                // What looks missing may be there under a name that the backend knows and the registry does not.
                boolean foreign = problem.keyword().equals("required") && !unknownFields.isEmpty();
                findings.errorUnless(
                        foreign,
                        about(
                                node,
                                new Problem(
                                        "INVALID_CONFIG",
                                        message,
                                        "Set it with update_node_config; get_node_definition has an example for %s."
                                                .formatted(node.type()))));
            }
        }
        Set<String> outputs = new HashSet<>();
        for (Port output : definition.outputsOf(node)) {
            if (!outputs.add(output.name())) {
                findings.error(about(
                        node,
                        new Problem(
                                "INVALID_CONFIG",
                                "Two outputs are named \"%s\".".formatted(output.name()),
                                "Give each item of config.%s its own name.".formatted(definition.outputsFrom()))));
            }
        }
    }

    private static Problem about(Node node, Problem problem) {
        return problem.in(node.toString()).at(node);
    }
}
