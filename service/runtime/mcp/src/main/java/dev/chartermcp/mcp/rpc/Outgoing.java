package dev.chartermcp.mcp.rpc;

import dev.chartermcp.common.Json;
import dev.chartermcp.mcp.JsonRpcException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A message for the client.
 *
 * @param refusal what it reports, if it is the error of a lone request
 */
public record Outgoing(JsonNode json, @Nullable JsonRpcException refusal) {
    static Outgoing result(JsonNode id, ObjectNode result) {
        return new Outgoing(envelope().set("id", id).set("result", result), null);
    }

    static Outgoing notification(String method, ObjectNode params) {
        return new Outgoing(envelope().put("method", method).set("params", params), null);
    }

    static Outgoing batch(List<Outgoing> answers) {
        return new Outgoing(
                Json.array().addAll(answers.stream().map(Outgoing::json).toList()), null);
    }

    public boolean isNotification() {
        return json.has("method");
    }

    static ObjectNode envelope() {
        return Json.object().put("jsonrpc", "2.0");
    }
}
