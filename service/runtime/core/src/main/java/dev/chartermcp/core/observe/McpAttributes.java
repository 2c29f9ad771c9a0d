package dev.chartermcp.core.observe;

import dev.chartermcp.mcp.RequestInfo;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.common.AttributesBuilder;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Names and describes the span of an MCP request, by OpenTelemetry's conventions. No name holds a client's text. */
final class McpAttributes {
    static final String TOOLS_CALL = "tools/call";

    private static final int MAX_ID_LENGTH = 128;
    private static final Set<String> METHODS = Set.of(
            "initialize",
            "ping",
            "server/discover",
            "subscriptions/listen",
            TOOLS_CALL,
            "tools/list",
            "prompts/list",
            "prompts/get",
            "resources/list",
            "resources/templates/list",
            "resources/read",
            "completion/complete",
            "tasks/get",
            "tasks/update",
            "tasks/cancel");

    private McpAttributes() {}

    static String nameOf(String method, @Nullable String tool) {
        return tool == null ? known(method) : TOOLS_CALL + " " + tool;
    }

    /** {@code tool} is absent unless the request calls one that the caller has. */
    static Attributes of(RequestInfo request, @Nullable String tool, boolean overStdio) {
        AttributesBuilder attributes = Attributes.builder()
                .put("mcp.method.name", known(request.method()))
                .put("mcp.protocol.version", request.revision().date())
                .put("jsonrpc.request.id", StringUtils.abbreviate(request.id().asString(), MAX_ID_LENGTH))
                .put("network.transport", overStdio ? "pipe" : "tcp");
        return (tool == null ? attributes : attributes.putAll(ofTool(tool))).build();
    }

    static Attributes ofTool(String tool) {
        return Attributes.builder()
                .put("gen_ai.operation.name", "execute_tool")
                .put("gen_ai.tool.name", tool)
                .build();
    }

    private static String known(String method) {
        return METHODS.contains(method) ? method : "_OTHER";
    }
}
