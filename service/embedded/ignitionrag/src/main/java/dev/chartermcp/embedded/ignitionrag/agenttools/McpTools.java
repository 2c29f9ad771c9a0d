package dev.chartermcp.embedded.ignitionrag.agenttools;

import static java.util.stream.Collectors.joining;

import dev.chartermcp.api.ignitionrag.model.McpServer;
import dev.chartermcp.api.ignitionrag.model.ToolPolicy;
import dev.chartermcp.common.Json;
import dev.chartermcp.embedded.ApiException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The tools of an attached MCP server, each named {@code <server>_<tool>}. */
final class McpTools {
    private static final int MAX_PAGES = 10;

    private McpTools() {}

    static List<AgentTool> of(McpServer server, McpConnection connection) {
        connection.initialize();
        List<AgentTool> tools = new ArrayList<>();
        ObjectNode params = Json.object();
        for (int page = 0; page < MAX_PAGES; page++) {
            JsonNode listing = connection.request("tools/list", params);
            listing.path("tools").forEach(tool -> tools.add(tool(server, connection, tool)));
            if (listing.path("nextCursor").stringValue("").isEmpty()) {
                break;
            }
            params.set("cursor", listing.path("nextCursor"));
        }
        return tools;
    }

    private static AgentTool tool(McpServer server, McpConnection connection, JsonNode listed) {
        String name = listed.path("name").stringValue("");
        boolean needsApproval = Optional.ofNullable(server.getToolPolicies())
                .map(policies -> policies.get(name))
                .map(ToolPolicy::getHumanInTheLoop)
                .orElse(false);
        return new AgentTool(
                        server.getName() + "_" + name,
                        listed.path("description").stringValue(""),
                        listed.path("inputSchema"),
                        arguments -> result(connection.request(
                                "tools/call", Json.object().put("name", name).set("arguments", arguments))))
                .needingApproval(needsApproval);
    }

    private static Object result(JsonNode result) {
        String text = result.path("content")
                .valueStream()
                .map(block -> block.path("text")
                        .stringValue("[%s content, not shown]"
                                .formatted(block.path("type").stringValue("other"))))
                .collect(joining("\n"));
        if (result.path("isError").asBoolean(false)) {
            throw new ApiException(424, "MCP_TOOL_FAILED", text);
        }
        return result.hasNonNull("structuredContent") ? result.path("structuredContent") : text;
    }
}
