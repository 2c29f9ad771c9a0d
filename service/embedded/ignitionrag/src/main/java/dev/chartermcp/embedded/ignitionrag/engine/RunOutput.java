package dev.chartermcp.embedded.ignitionrag.engine;

import dev.chartermcp.common.Json;
import dev.chartermcp.nodes.graph.Node;
import dev.chartermcp.nodes.types.NodeType;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Gathers what the output nodes give. A field that is filled in a loop, or more than once, holds a list. */
final class RunOutput {
    private final ObjectNode values = Json.object();
    private final Set<String> filledInLoop = new HashSet<>();
    private @Nullable String responseKey;

    void collect(Node node, Outcome outcome, boolean inLoop) {
        if (!node.type().startsWith("output.")) {
            return;
        }
        values.withArrayProperty(outcome.name()).add(outcome.value());
        if (inLoop) {
            filledInLoop.add(outcome.name());
        }
        if (responseKey == null && node.type().equals(NodeType.OUTPUT_RESPONSE.id())) {
            responseKey = outcome.name();
        }
    }

    Optional<JsonNode> response() {
        return Optional.ofNullable(responseKey).map(key -> toJson().get(key));
    }

    ObjectNode toJson() {
        ObjectNode output = Json.object();
        values.forEachEntry(
                (key, list) -> output.set(key, list.size() == 1 && !filledInLoop.contains(key) ? list.get(0) : list));
        return output;
    }
}
