package dev.chartermcp.core.call;

import static java.util.Objects.requireNonNullElse;

import dev.chartermcp.common.Json;
import dev.chartermcp.common.budget.Account;
import dev.chartermcp.common.schema.Schemas;
import dev.chartermcp.core.features.CallerTools;
import dev.chartermcp.core.observe.EventLog;
import dev.chartermcp.core.request.Trace;
import dev.chartermcp.mcp.ToolCall;
import dev.chartermcp.mcp.ToolResult;
import dev.chartermcp.spi.Caller;
import dev.chartermcp.spi.contract.Binding;
import dev.chartermcp.spi.contract.Tool;
import java.util.HashMap;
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
        Tool contract = permitted(tool).contract();
        Map<String, JsonNode> constants = new HashMap<>();
        JsonNode output = requireNonNullElse(contract.outputSchema(), Json.object());
        output.path("required")
                .valueStream()
                .map(JsonNode::stringValue)
                .forEach(name -> Schemas.property(output, name)
                        .optional("default")
                        .ifPresent(always -> constants.put(name, always)));
        Binding binding = contract.binding();
        constants.putAll(binding == null ? Map.of() : binding.constants());
        return constants;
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
