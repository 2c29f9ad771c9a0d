package dev.chartermcp.nodes.graph;

import dev.chartermcp.common.Json;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One edge, as a view of the stored JSON. The backend calls ports "handles". */
public record Edge(JsonNode json) {
    public static Edge create(
            String id, String source, @Nullable String sourcePort, String target, @Nullable String targetPort) {
        ObjectNode json = Json.object().put("id", id).put("source", source).put("target", target);
        if (sourcePort != null) {
            json.put("sourceHandle", sourcePort);
        }
        if (targetPort != null) {
            json.put("targetHandle", targetPort);
        }
        return new Edge(json);
    }

    public String id() {
        return json.path("id").asString("");
    }

    public String source() {
        return json.path("source").asString("");
    }

    public String target() {
        return json.path("target").asString("");
    }

    public @Nullable String sourcePort() {
        return port("sourceHandle");
    }

    public @Nullable String targetPort() {
        return port("targetHandle");
    }

    private @Nullable String port(String field) {
        String name = json.path(field).stringValue("");
        return name == null || name.isEmpty() ? null : name;
    }
}
