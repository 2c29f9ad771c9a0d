package dev.chartermcp.catalogues.ignitionrag.extras;

import static java.util.Objects.requireNonNull;

import dev.chartermcp.api.ignitionrag.tools.WorkflowOperation;
import dev.chartermcp.common.Json;
import dev.chartermcp.nodes.edit.Edit;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** The fields that go with one {@code op}. Clients refuse {@code oneOf} in an input schema, so it cannot say so itself. */
record OperationKind(
        BiFunction<BatchMapper, WorkflowOperation, Edit> toEdit, List<String> required, List<String> optional) {
    private static final Map<String, OperationKind> BY_OP = Map.of(
            "add_node",
                    new OperationKind(
                            BatchMapper::toAddNode, List.of("nodeType"), List.of("ref", "label", "config", "position")),
            "connect_nodes",
                    new OperationKind(
                            BatchMapper::toConnect,
                            List.of("sourceNodeId", "targetNodeId"),
                            List.of("sourcePort", "targetPort")),
            "update_node_config",
                    new OperationKind(
                            BatchMapper::toUpdateNode, List.of("nodeId"), List.of("config", "label", "position")),
            "remove_node", new OperationKind(BatchMapper::toRemoveNode, List.of("nodeId"), List.of()),
            "remove_edge", new OperationKind(BatchMapper::toRemoveEdge, List.of("edgeId"), List.of()));

    static OperationKind of(WorkflowOperation operation) {
        return requireNonNull(BY_OP.get(operation.getOp()), operation.getOp());
    }

    /** A sentence for each field that is missing or belongs to another kind. */
    Stream<String> misfits(WorkflowOperation operation) {
        ObjectNode given = Json.MAPPER.valueToTree(operation);
        given.remove("op");
        List<String> accepted =
                Stream.concat(required.stream(), optional.stream()).toList();
        return Stream.concat(
                required.stream()
                        .filter(field -> !given.has(field))
                        .map(field -> "%s needs %s.".formatted(operation.getOp(), field)),
                given.propertyNames().stream()
                        .filter(field -> !accepted.contains(field))
                        .map(field -> "%s takes %s, but not %s."
                                .formatted(operation.getOp(), String.join(", ", accepted), field)));
    }
}
