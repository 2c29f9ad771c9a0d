package dev.chartermcp.embedded.ignitionrag.chat;

import dev.chartermcp.api.ignitionrag.model.ChatToolCall;
import dev.chartermcp.api.ignitionrag.model.Passage;
import dev.chartermcp.api.ignitionrag.model.TraceSpan;
import dev.chartermcp.common.Json;
import dev.chartermcp.embedded.ApiException;
import dev.chartermcp.embedded.Timestamps;
import dev.chartermcp.embedded.ignitionrag.agenttools.Toolbox;
import dev.chartermcp.embedded.ignitionrag.assist.Excerpts;
import dev.chartermcp.embedded.ignitionrag.tenancy.Tenant;
import dev.chartermcp.embedded.ignitionrag.traces.Recording;
import dev.chartermcp.embedded.llm.Completion;
import dev.chartermcp.embedded.llm.Message;
import dev.chartermcp.embedded.llm.ToolCall;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** All that happens for one question, sub-agents included: it is reported, traced and kept within one budget. */
final class Inquiry {
    private static final int MAX_MODEL_CALLS = 50;
    private static final int MAX_TOOL_CALLS = 100;
    private static final int MAX_TOOL_RESULT_LENGTH = 16_000;
    private static final int MAX_WARNINGS = 10;
    private static final int MAX_WARNING_LENGTH = 500;

    private final Tenant tenant;
    private final ChatListener listener;
    private final Recording trace;
    private final Set<Passage> sources =
            new TreeSet<>(Comparator.comparing(passage -> String.valueOf(passage.getId())));
    private final Set<String> toolsCalled = new LinkedHashSet<>();
    /** By what they are about, so that a tool which works when it is tried again leaves none. */
    private final Map<String, String> warnings = new LinkedHashMap<>();

    private @Nullable String cutOff;
    private int modelCalls;
    private int toolCalls;

    Inquiry(Tenant tenant, ChatListener listener, Recording trace) {
        this.tenant = tenant;
        this.listener = listener;
        this.trace = trace;
    }

    Tenant tenant() {
        return tenant;
    }

    void report(String kind, Object data) {
        listener.on(kind, data);
    }

    void say(String token) {
        report(ChatListener.CHUNK, token);
    }

    List<Passage> retrieve(String query, Supplier<List<Passage>> search) {
        List<Passage> found = trace.span("retrieval", "Retrieve", query, search);
        report("sources", found.stream().filter(sources::add).toList());
        return found;
    }

    <T> T callModel(String purpose, String input, Supplier<T> call) {
        // Also the moment at which a listener that has gone can stop work that shows it nothing.
        report("heartbeat", Json.object());
        if (++modelCalls > MAX_MODEL_CALLS) {
            throw overBudget(MAX_MODEL_CALLS + " model calls");
        }
        return trace.span("llm", purpose, input, call);
    }

    /** Notes how a model's turn ended. The last is the answer's own, and any other was only material for it. */
    void turnEnded(Completion turn) {
        if (cutOff != null) {
            warnings.put("cut off", "A step on the way to the answer was incomplete. " + cutOff);
        }
        cutOff = turn.cutOff().orElse(null);
    }

    /** Runs a tool. If it fails, the model is told why and may try something else. */
    Message callTool(Toolbox tools, ToolCall call) {
        if (++toolCalls > MAX_TOOL_CALLS) {
            throw overBudget(MAX_TOOL_CALLS + " tool calls");
        }
        JsonNode arguments = Toolbox.arguments(call);
        toolsCalled.add(call.name());
        report("tool_call", new ChatToolCall().id(call.id()).name(call.name()).args(arguments));
        JsonNode result;
        try {
            result = trace.span("tool", call.name(), arguments, () -> tools.run(call));
            warnings.remove(call.name());
        } catch (ApiException failure) {
            warnings.put(call.name(), "The tool %s failed. %s".formatted(call.name(), failure.getMessage()));
            result = failure.toJson();
        }
        report("tool_result", new ChatToolCall().id(call.id()).name(call.name()).result(result));
        return new Message.ToolResult(
                call,
                Excerpts.of(result.isString() ? result.stringValue() : result.toString(), MAX_TOOL_RESULT_LENGTH));
    }

    void unavailable(String source, String reason) {
        trace.add(new TraceSpan()
                .kind("tool")
                .name(source)
                .status("failed")
                .error(reason)
                .startedAt(Timestamps.now()));
        String warning = "The " + source + " is unavailable. " + reason;
        warnings.put(source, warning);
        report("status", Json.object().put("message", warning));
    }

    Answer answer(String text) {
        return new Answer(
                text,
                sources.stream().sorted(Responders.BEST_FIRST).toList(),
                List.copyOf(toolsCalled),
                cutOff,
                warnings.values().stream()
                        .limit(MAX_WARNINGS)
                        .map(warning -> Excerpts.of(warning, MAX_WARNING_LENGTH))
                        .toList());
    }

    private static ApiException overBudget(String limit) {
        return new ApiException(
                400, "AGENT_LIMIT_EXCEEDED", "The agent did not answer within " + limit + ". Ask a narrower question.");
    }
}
