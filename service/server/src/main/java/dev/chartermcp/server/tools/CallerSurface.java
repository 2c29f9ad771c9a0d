package dev.chartermcp.server.tools;

import dev.chartermcp.common.Json;
import dev.chartermcp.common.Nearest;
import dev.chartermcp.common.budget.Account;
import dev.chartermcp.mcp.Dialogue;
import dev.chartermcp.mcp.Refusal;
import dev.chartermcp.mcp.ServerIdentity;
import dev.chartermcp.mcp.Surface;
import dev.chartermcp.mcp.Tasks;
import dev.chartermcp.mcp.ToolCall;
import dev.chartermcp.mcp.ToolListing;
import dev.chartermcp.mcp.ToolResult;
import dev.chartermcp.server.features.CallerFeatures;
import dev.chartermcp.server.http.Denial;
import dev.chartermcp.server.keys.SigningKeys;
import dev.chartermcp.server.observe.Events;
import dev.chartermcp.server.observe.Trace;
import dev.chartermcp.spi.Caller;
import dev.chartermcp.spi.contract.Tool;
import io.modelcontextprotocol.modern.server.feature.McpAsyncPromptRepository;
import io.modelcontextprotocol.modern.server.feature.McpAsyncResourceRepository;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** One caller's view of a catalogue. A tool for which only a scope is missing stays listed, so that step-up can start. */
record CallerSurface(
        ServedCatalogue catalogue,
        Caller caller,
        Supplier<Trace> traces,
        Admission admission,
        Events events,
        SigningKeys keys)
        implements Surface {

    @Override
    public ServerIdentity identity() {
        return catalogue.identity();
    }

    @Override
    public ToolListing tools() {
        return catalogue.listing();
    }

    @Override
    public Account account() {
        return admission.account();
    }

    @Override
    public Mono<Void> admitBatchMember() {
        return admission.admitBatchMember().onErrorMap(Denial.class, denial -> refuse(denial, null));
    }

    @Override
    public Mono<Void> admit(String method, @Nullable String toolName) {
        ServedTool served = toolName == null ? null : catalogue.tool(toolName);
        Tool tool = served == null ? null : served.contract();
        Mono<Void> admitted = admission.admit(tool);
        if (tool != null && !caller.scopes().contains(tool.scope())) {
            admitted = admitted.then(Mono.error(() -> admission.lacks(tool.scope())));
        }
        return admitted.onErrorMap(Denial.class, denial -> refuse(denial, tool));
    }

    @Override
    public Mono<ToolResult> call(ToolCall call) {
        ServedTool tool = catalogue.tool(call.name());
        if (tool == null) {
            events.refused("UNKNOWN_TOOL", caller, traces.get());
            return Mono.error(Refusal.unknownTool(call.name(), Nearest.didYouMean(call.name(), catalogue.toolNames())));
        }
        Optional<Mono<ToolResult>> task = call.acceptsTask() && !tool.continues(call.arguments())
                ? features().startTask(call)
                : Optional.empty();
        return task.orElseGet(() -> ToolRun.of(
                tool, CallContext.of(catalogue, caller, traces.get(), call, tool.contract(), account()), events));
    }

    @Override
    public Optional<McpAsyncResourceRepository> resources() {
        return features().resources();
    }

    @Override
    public Optional<McpAsyncPromptRepository> prompts(Dialogue dialogue) {
        return features().prompts(dialogue);
    }

    @Override
    public Optional<Tasks> tasks() {
        return features().tasks();
    }

    @Override
    public Optional<byte[]> stateKey() {
        String owner = Json.array()
                .add(caller.catalogue())
                .add(caller.organizationId())
                .add(caller.userId())
                .toString();
        return Optional.of(keys.forPurpose("request state " + owner));
    }

    @Override
    public <T> Flux<T> hold(Flux<T> stream) {
        return admission.hold(stream).onErrorMap(Denial.class, denial -> refuse(denial, null));
    }

    @Override
    public Refusal failed(Throwable bug) {
        Trace trace = traces.get();
        events.failed(trace, bug);
        return new Refusal(
                200,
                Refusal.INTERNAL_ERROR,
                "Internal error.",
                Map.of(),
                Json.object().put("requestId", trace.requestId()));
    }

    private CallerFeatures features() {
        return new CallerFeatures(catalogue.features(), new FeatureTools(catalogue, caller, traces, account(), events));
    }

    private Refusal refuse(Denial denial, @Nullable Tool tool) {
        Trace trace = traces.get();
        events.refused(denial.code(), caller, trace);
        if (tool != null) {
            events.toolRefused(caller, trace, tool.name(), denial.code());
        }
        return denial.toRefusal(trace);
    }
}
