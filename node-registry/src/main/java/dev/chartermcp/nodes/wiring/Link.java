package dev.chartermcp.nodes.wiring;

import dev.chartermcp.nodes.Port;
import dev.chartermcp.nodes.graph.Edge;
import dev.chartermcp.nodes.graph.Node;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An edge whose two nodes exist. A port is absent where the node's type is unknown, or where the edge names no port
 * of ours and none can be inferred; such a link orders its nodes but carries no value.
 */
public record Link(
        Edge edge,
        Node source,
        @Nullable Port from,
        Node target,
        @Nullable Port to) {
    /** The loop whose passes this link feeds, if it leaves by a loop's {@code item} port. */
    Optional<Node> startsPassOf() {
        boolean item = source.type().equals(RunPlan.LOOP_TYPE)
                && from != null
                && from.name().equals(RunPlan.ITEM_PORT);
        return item ? Optional.of(source) : Optional.empty();
    }
}
