package dev.chartermcp.mcp.rpc;

import dev.chartermcp.common.Json;
import dev.chartermcp.mcp.JsonRpcException;
import dev.chartermcp.mcp.McpService;
import dev.chartermcp.mcp.Revision;
import dev.chartermcp.mcp.ServerIdentity;
import io.modelcontextprotocol.modern.McpSchema.ErrorCodes;
import io.modelcontextprotocol.modern.McpSchema.MetaKeys;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.ObjectNode;

/** One request with all that is needed to answer it. */
record Exchange(McpService service, Channel channel, Request request, Revision revision) {
    /** Starts a result, with what every result of this revision carries. */
    ObjectNode result(String resultType) {
        ObjectNode result = Json.object();
        if (revision.modern()) {
            ServerIdentity server = service.identity();
            result.put("resultType", resultType)
                    .putObject("_meta")
                    .putObject(MetaKeys.SERVER_INFO)
                    .put("name", server.name())
                    .put("title", server.title())
                    .put("version", server.version());
        }
        return result;
    }

    /** What the client declares with this request; nothing before 2026-07-28, when that took a session. */
    JsonNode clientCapabilities() {
        return revision.modern() ? request.meta().path(MetaKeys.CLIENT_CAPABILITIES) : MissingNode.getInstance();
    }

    /** Itself, for a method that 2026-07-28 removed; in that revision it throws. */
    Exchange beforeModern() {
        if (revision.modern()) {
            throw methodNotFound();
        }
        return this;
    }

    JsonRpcException methodNotFound() {
        return new JsonRpcException(
                revision.modern() ? 404 : 200,
                JsonRpcException.METHOD_NOT_FOUND,
                "Method not found: " + JsonRpcException.excerpt(request.method()));
    }

    JsonRpcException missingCapabilities(ObjectNode required) {
        String message = "This request needs a client of MCP 2026-07-28 that declares " + required + ".";
        return revision.modern()
                ? new JsonRpcException(
                        400,
                        ErrorCodes.MISSING_REQUIRED_CLIENT_CAPABILITY,
                        message,
                        Map.of(),
                        Json.object().set("requiredCapabilities", required))
                : new JsonRpcException(200, JsonRpcException.INVALID_REQUEST, message);
    }
}
