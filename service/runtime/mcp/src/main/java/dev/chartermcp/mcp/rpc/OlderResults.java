package dev.chartermcp.mcp.rpc;

import dev.chartermcp.mcp.JsonRpcException;
import dev.chartermcp.mcp.Revision;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Takes out of the engine's results what a revision before 2026-07-28 does not know. */
final class OlderResults {
    private static final int RESOURCE_NOT_FOUND = -32002;

    private OlderResults() {}

    static ObjectNode lower(ObjectNode result, Revision revision) {
        result.remove(List.of("resultType", "ttlMs", "cacheScope", "_meta"));
        if (!revision.atLeast(Revision.V2025_06_18)) {
            result.findParents("title").forEach(entry -> entry.asObject().remove("title"));
        }
        for (JsonNode message : result.path("messages")) {
            message.asObject().set("content", ContentBlocks.knownTo(revision, message.path("content")));
        }
        return result;
    }

    /** A missing resource once had a code of its own. */
    static JsonRpcException lower(JsonRpcException refusal) {
        JsonNode data = refusal.data();
        return refusal.code() == JsonRpcException.INVALID_PARAMS && data != null && data.has("uri")
                ? new JsonRpcException(
                        refusal.status(), RESOURCE_NOT_FOUND, String.valueOf(refusal.getMessage()), Map.of(), data)
                : refusal;
    }
}
