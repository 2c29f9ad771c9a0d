package dev.chartermcp.embedded.ignitionrag.engine;

import dev.chartermcp.common.Json;
import dev.chartermcp.nodes.Port;
import dev.chartermcp.nodes.graph.Node;
import dev.chartermcp.nodes.wiring.Link;
import dev.chartermcp.nodes.wiring.RunPlan;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The outcomes of the nodes outside every loop, or of one pass of a loop, which also sees those around it. */
final class Frame {
    private final @Nullable Frame outer;
    private final ObjectNode pass;
    private final Map<String, Outcome> outcomes = new HashMap<>();

    Frame() {
        this(null, Json.object());
    }

    private Frame(@Nullable Frame outer, ObjectNode pass) {
        this.outer = outer;
        this.pass = pass;
    }

    Frame pass(Node loop, JsonNode item, int index) {
        Frame frame = new Frame(this, Json.object().put("index", index).set("item", item));
        frame.put(loop, new Outcome(RunPlan.ITEM_PORT, item));
        return frame;
    }

    boolean inLoop() {
        return outer != null;
    }

    /** The {@code item} and {@code index} of the innermost loop, if there is one. */
    ObjectNode loopScope() {
        return pass;
    }

    void put(Node node, Outcome outcome) {
        outcomes.put(node.id(), outcome);
    }

    Optional<Outcome> outcomeOf(Node node) {
        Outcome outcome = outcomes.get(node.id());
        return outcome != null || outer == null ? Optional.ofNullable(outcome) : outer.outcomeOf(node);
    }

    /**
     * The value at each connected input, or nothing if the node is to be skipped: one of those inputs is behind a branch
     * that was not taken. An input that takes several edges holds a list, and needs only one of them.
     */
    Optional<ObjectNode> inputs(List<Link> links) {
        ObjectNode inputs = Json.object();
        Set<String> connected = new HashSet<>();
        for (Link link : links) {
            Port to = link.to();
            String name = to == null ? "" : to.name();
            connected.add(name);
            carriedBy(link).ifPresent(value -> {
                if (to != null && to.multiple()) {
                    inputs.withArrayProperty(name).add(value);
                } else {
                    inputs.set(name, value);
                }
            });
        }
        return links.isEmpty() || inputs.size() < connected.size() ? Optional.empty() : Optional.of(inputs.without(""));
    }

    private Optional<JsonNode> carriedBy(Link link) {
        Port from = link.from();
        return outcomeOf(link.source())
                .filter(outcome -> from == null || from.name().equals(outcome.name()))
                .map(Outcome::value);
    }
}
