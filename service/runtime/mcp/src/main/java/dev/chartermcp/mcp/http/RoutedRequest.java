package dev.chartermcp.mcp.http;

import dev.chartermcp.common.Json;
import dev.chartermcp.common.budget.Account;
import dev.chartermcp.mcp.JsonRpcException;
import dev.chartermcp.mcp.rpc.Payloads;
import dev.chartermcp.mcp.rpc.Request;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Completes the body sent to a route such as {@code /mcp/tools/call} into the request that it stands for. */
final class RoutedRequest {
    private static final List<String> ENVELOPE = List.of("jsonrpc", "id", "method");

    /** The body is a request for another route. Its id is known, unlike that of a body which cannot be read. */
    static final class OtherMethodException extends RuntimeException {
        final transient JsonNode id;
        final JsonRpcException refusal;

        OtherMethodException(JsonNode id, JsonRpcException refusal) {
            super(null, null, false, false);
            this.id = id;
            this.refusal = refusal;
        }
    }

    private RoutedRequest() {}

    static JsonNode from(byte[] bytes, Account account, String method) {
        if (!((bytes.length == 0 ? Json.object() : Payloads.parse(bytes, account)) instanceof ObjectNode body)) {
            throw JsonRpcException.invalidRequest("This route takes one JSON object: a request or its params.");
        }
        if (body.hasNonNull("method") && !body.path("method").stringValue("").equals(method)) {
            throw new OtherMethodException(
                    Request.idOf(body), JsonRpcException.invalidRequest("This route serves only " + method + "."));
        }
        ObjectNode request = Json.object().put("jsonrpc", "2.0").put("method", method);
        // Whoever calls such a route wants an answer, so a body without an id is not a notification.
        request.set("id", body.hasNonNull("id") ? body.get("id") : request.numberNode(1));
        return request.set("params", body.has("params") ? body.get("params") : body.without(ENVELOPE));
    }
}
