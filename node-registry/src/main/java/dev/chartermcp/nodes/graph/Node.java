package dev.chartermcp.nodes.graph;

import dev.chartermcp.common.Json;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One node. It is a view of the stored JSON, and its {@code with} methods return a changed copy. */
public record Node(JsonNode json) {
    /** Where automatic layout last put the node. Once someone moves the node, the two differ and it stays put. */
    private static final String AUTO_POSITION = "autoPosition";

    public static Node create(String id, String type, String label, ObjectNode config) {
        ObjectNode json = Json.object().put("id", id).put("type", type);
        json.putObject("data").put("label", label).set("config", config);
        return new Node(json);
    }

    public String id() {
        return json.path("id").asString("");
    }

    public String type() {
        return json.path("type").asString("");
    }

    /** The label, or the id if there is none. */
    public String label() {
        String label = json.path("data").path("label").asString("");
        return label.isBlank() ? id() : label;
    }

    /** A copy of the config. */
    public ObjectNode config() {
        return json.path("data").path("config") instanceof ObjectNode config ? config.deepCopy() : Json.object();
    }

    public @Nullable Position position() {
        return Position.read(json.path("position"));
    }

    /** Whether a person or a caller chose the position. */
    public boolean pinned() {
        Position position = position();
        return position != null
                && !position.equals(Position.read(json.path("data").path(AUTO_POSITION)));
    }

    public Node withLabel(String label) {
        return changed(copy -> child(copy, "data").put("label", label));
    }

    public Node withConfig(ObjectNode config) {
        return changed(copy -> child(copy, "data").set("config", config));
    }

    public Node pinnedAt(Position position) {
        return pinnedWhereItIs().changed(copy -> position.writeTo(child(copy, "position")));
    }

    public Node pinnedWhereItIs() {
        return json.path("data").has(AUTO_POSITION)
                ? changed(copy -> child(copy, "data").remove(AUTO_POSITION))
                : this;
    }

    public Node laidOutAt(Position position) {
        return changed(copy -> {
            position.writeTo(child(copy, "position"));
            position.writeTo(child(child(copy, "data"), AUTO_POSITION));
        });
    }

    /** How messages name the node: {@code "Search" (retrieve_k3x9q2)}. */
    @Override
    public String toString() {
        return "\"" + label() + "\" (" + id() + ")";
    }

    private Node changed(Consumer<ObjectNode> change) {
        if (!(json.deepCopy() instanceof ObjectNode copy)) {
            return this;
        }
        change.accept(copy);
        return new Node(copy);
    }

    private static ObjectNode child(ObjectNode parent, String name) {
        return parent.get(name) instanceof ObjectNode child ? child : parent.putObject(name);
    }
}
