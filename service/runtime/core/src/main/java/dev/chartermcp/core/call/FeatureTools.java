package dev.chartermcp.core.call;

import dev.chartermcp.common.budget.Account;
import dev.chartermcp.core.features.CallerTools;
import dev.chartermcp.core.observe.EventLog;
import dev.chartermcp.core.request.Trace;
import dev.chartermcp.mcp.ToolCall;
import dev.chartermcp.mcp.ToolResult;
import dev.chartermcp.spi.Caller;
import dev.chartermcp.spi.contract.Binding;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Lends one caller's tools to the resources, prompts and tasks that are built on them. */
record FeatureTools(ToolView view, Caller caller, Supplier<Trace> traces, Account account, EventLog events)
        implements CallerTools {
    @Override
    public boolean offers(String tool) {
        return isWithinReach(view.named(tool));
    }

    @Override
    public boolean permits(String tool) {
        return isWithinReach(view.permitted(tool));
    }

    @Override
    public Mono<ToolResult> run(String tool, ToolCall call) {
        return Mono.defer(() -> start(permitted(tool), call));
    }

    @Override
    public Mono<ToolResult> runUncut(String tool, ToolCall call) {
        return Mono.defer(() -> start(permitted(tool).uncut(), call));
    }

    @Override
    public Mono<ToolResult> cutToFit(String tool, ObjectNode result) {
        return permitted(tool).pager().firstOfTask(result, caller);
    }

    @Override
    public Map<String, JsonNode> constantsOf(String tool) {
        Binding binding = permitted(tool).contract().binding();
        return binding == null ? Map.of() : binding.constants();
    }

    @Override
    public String requestId() {
        return traces.get().requestId();
    }

    private Mono<ToolResult> start(ServedTool tool, ToolCall call) {
        return ToolRun.of(tool, CallContext.of(view, caller, traces.get(), call, tool.contract(), account), events);
    }

    private ServedTool permitted(String tool) {
        return Objects.requireNonNull(permits(tool) ? view.permitted(tool) : null, tool);
    }

    private boolean isWithinReach(@Nullable ServedTool tool) {
        return tool != null
                && caller.scopes().contains(tool.contract().scope())
                && (caller.hasTenant() || !tool.contract().needsTenant());
    }
}
