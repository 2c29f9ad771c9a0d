package dev.chartermcp.core.features;

import dev.chartermcp.mcp.InternalCall;
import dev.chartermcp.mcp.ToolCall;
import dev.chartermcp.mcp.ToolResult;
import java.util.Map;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A catalogue's tools as one caller may use them. Every run takes the same path as a {@code tools/call}. */
public interface CallerTools {
    /** Whether the tool is listed, and the caller has the scope and the tenant that it needs. */
    boolean offers(String tool);

    /** Like {@link #offers}, but a tool that the operator has neither enabled nor disabled counts too. */
    boolean permits(String tool);

    /** Runs a tool that is permitted, with the arguments of {@code call}, whose client it may report to and ask. */
    Mono<ToolResult> run(String tool, ToolCall call);

    default Mono<ToolResult> run(String tool, ObjectNode arguments) {
        return run(tool, new InternalCall(tool, arguments));
    }

    /** Like {@link #run}, for a tool with an output schema whose result no client sees as it is. It comes whole. */
    Mono<ToolResult> runUncut(String tool, ToolCall call);

    default Mono<ToolResult> runUncut(String tool, ObjectNode arguments) {
        return runUncut(tool, new InternalCall(tool, arguments));
    }

    /** A task's result, or its first page. The others are fetched through {@code tool}, which started the task. */
    Mono<ToolResult> cutToFit(String tool, ObjectNode result);

    /** The id of the request for which tools are run. */
    String requestId();

    /** The result properties that a tool's binding fixes, and those that it requires and has a default for. */
    Map<String, JsonNode> constantsOf(String tool);
}
