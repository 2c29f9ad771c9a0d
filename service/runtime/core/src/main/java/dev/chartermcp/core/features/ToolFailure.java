package dev.chartermcp.core.features;

import dev.chartermcp.common.Json;
import dev.chartermcp.mcp.JsonRpcException;
import dev.chartermcp.mcp.ToolError;
import dev.chartermcp.mcp.ToolResult;
import io.modelcontextprotocol.modern.McpException;
import tools.jackson.databind.node.ObjectNode;

/** A tool's result as a method needs it that can fail only with a JSON-RPC error. */
final class ToolFailure {
    private ToolFailure() {}

    static boolean isAbsence(ToolResult result) {
        return result instanceof ToolError error && error.absence();
    }

    /** The JSON of a result that has some; an error is thrown as a refusal. */
    static ObjectNode jsonOrThrow(ToolResult result) {
        if (result instanceof ToolError error) {
            throw error.toJsonRpc();
        }
        return Json.MAPPER.readTree(((ToolResult.Structured) result).json()).asObject();
    }

    /** The SDK's engine hides the cause of any failure but its own kind. */
    static McpException forEngine(JsonRpcException refusal) {
        return new McpException(refusal.code(), refusal.getMessage(), refusal.data());
    }
}
