package dev.chartermcp.embedded.ignitionrag.agenttools;

import dev.chartermcp.common.Json;
import dev.chartermcp.common.Nearest;
import dev.chartermcp.common.schema.Coercion;
import dev.chartermcp.embedded.ApiException;
import dev.chartermcp.embedded.llm.ToolCall;
import dev.chartermcp.embedded.llm.ToolDefinition;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One agent's tools for the length of one question. */
public final class Toolbox implements AutoCloseable {
    /** OpenAI's limits. The name leaves room for a suffix. */
    private static final int MAX_TOOLS = 128;

    private static final int MAX_NAME_LENGTH = 60;

    private final Map<String, AgentTool> tools = new LinkedHashMap<>();
    private final Map<String, String> unavailable = new LinkedHashMap<>();
    private final List<McpConnection> connections = new ArrayList<>();

    public List<ToolDefinition> definitions() {
        return tools.entrySet().stream()
                .map(entry -> new ToolDefinition(
                        entry.getKey(),
                        entry.getValue().description(),
                        entry.getValue().parameters()))
                .toList();
    }

    /** What the agent was set up with but cannot use, each with the reason. */
    public Map<String, String> unavailable() {
        return unavailable;
    }

    /** Runs a call, or throws an {@link ApiException} that tells the model what to change. */
    public JsonNode run(ToolCall call) {
        AgentTool tool = tools.get(call.name());
        if (tool == null) {
            throw new ApiException(
                    404, "UNKNOWN_TOOL", "There is no such tool. " + Nearest.didYouMean(call.name(), tools.keySet()));
        }
        if (!(Coercion.apply(tool.parameters(), arguments(call)) instanceof ObjectNode arguments)) {
            throw ApiException.invalid("The arguments must be a JSON object.");
        }
        return Json.MAPPER.valueToTree(tool.run().apply(arguments));
    }

    /** A call's arguments as JSON or, if they are not JSON, as the text that the model wrote. */
    public static JsonNode arguments(ToolCall call) {
        try {
            return call.arguments().isBlank() ? Json.object() : Json.MAPPER.readTree(call.arguments());
        } catch (JacksonException notJson) {
            return Json.MAPPER.valueToTree(call.arguments());
        }
    }

    @Override
    public void close() {
        connections.forEach(McpConnection::close);
    }

    /** Adds the tools of one source, or notes why it has none. One broken source does not stop the agent. */
    void addFrom(String source, Supplier<List<AgentTool>> found) {
        try {
            found.get().forEach(this::add);
        } catch (ApiException failure) {
            unavailable.put(source, failure.getMessage());
        }
    }

    McpConnection hold(McpConnection connection) {
        connections.add(connection);
        return connection;
    }

    private void add(AgentTool tool) {
        if (tools.size() == MAX_TOOLS) {
            throw ApiException.invalid("An agent has at most " + MAX_TOOLS + " tools; the rest were left out.");
        }
        String plain = tool.name().replaceAll("[^A-Za-z0-9_-]+", "_");
        String base = plain.substring(0, Math.min(plain.length(), MAX_NAME_LENGTH));
        String name = base;
        for (int copy = 2; tools.containsKey(name); copy++) {
            name = base + "_" + copy;
        }
        tools.put(name, tool);
    }
}
