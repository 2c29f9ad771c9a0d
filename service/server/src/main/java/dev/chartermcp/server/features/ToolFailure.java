package dev.chartermcp.server.features;

import dev.chartermcp.common.Json;
import dev.chartermcp.mcp.Refusal;
import dev.chartermcp.mcp.ToolResult;
import io.modelcontextprotocol.modern.McpException;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A tool's error, read back for a method that can fail only with a JSON-RPC error. */
record ToolFailure(JsonNode body) {
    static ToolFailure of(ToolResult.Failure failure) {
        return new ToolFailure(Json.MAPPER.readTree(failure.text()));
    }

    /** Whether the id is unknown, another tenant's or malformed, which a caller must not be able to tell apart. */
    boolean notFound() {
        String code = body.path("code").stringValue("");
        return code.endsWith("NOT_FOUND") || code.startsWith("UNKNOWN_") || code.equals("INVALID_ARGUMENTS");
    }

    Refusal refusal() {
        return new Refusal(200, Refusal.INTERNAL_ERROR, body.path("error").stringValue(""), Map.of(), body);
    }

    /** The JSON of a result that has some; a failure is thrown as a refusal. */
    static ObjectNode jsonOrThrow(ToolResult result) {
        if (result instanceof ToolResult.Failure failure) {
            throw of(failure).refusal();
        }
        return Json.MAPPER.readTree(((ToolResult.Structured) result).json()).asObject();
    }

    /** The SDK's engine hides the cause of any failure but its own kind. */
    static McpException forEngine(Refusal refusal) {
        return new McpException(refusal.code(), refusal.getMessage(), refusal.data());
    }
}
