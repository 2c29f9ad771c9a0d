package dev.chartermcp.mcp.rpc;

import dev.chartermcp.mcp.JsonRpcException;
import dev.chartermcp.mcp.Revision;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.NullNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Writes the errors for one message.
 *
 * @param version the revision that the transport has heard of, which may be one that is not served
 * @param requestId added to each error's data
 */
public record Errors(@Nullable String version, @Nullable String requestId) {

    /** For input in which no request could be made out. */
    public Outgoing of(JsonRpcException refusal) {
        return of(NullNode.getInstance(), refusal);
    }

    /** {@code id} is JSON null if there is no usable one. */
    public Outgoing of(JsonNode id, JsonRpcException refusal) {
        ObjectNode message = Outgoing.envelope();
        if (!id.isNull() || !refusesNullId()) {
            message.set("id", id);
        }
        ObjectNode error =
                message.putObject("error").put("code", refusal.code()).put("message", refusal.getMessage());
        if (refusal.data() != null) {
            error.set("data", refusal.data().deepCopy());
        }
        if (requestId != null && (error.path("data").isObject() || !error.hasNonNull("data"))) {
            error.withObjectProperty("data").putIfAbsent("requestId", error.stringNode(requestId));
        }
        return new Outgoing(message, refusal);
    }

    /** JSON-RPC asks for null, but from 2025-11-25 the schemas allow only an id or none. */
    private boolean refusesNullId() {
        return version != null
                && Revision.of(version)
                        .map(known -> known.atLeast(Revision.V2025_11_25))
                        .orElse(true);
    }
}
