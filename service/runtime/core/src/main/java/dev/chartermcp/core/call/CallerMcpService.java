package dev.chartermcp.core.call;

import dev.chartermcp.common.Json;
import dev.chartermcp.common.Nearest;
import dev.chartermcp.common.budget.Account;
import dev.chartermcp.common.net.Ready;
import dev.chartermcp.core.catalogue.Catalogues;
import dev.chartermcp.core.features.CallerFeatures;
import dev.chartermcp.core.features.CallerViews;
import dev.chartermcp.core.observe.EventLog;
import dev.chartermcp.core.observe.Spans;
import dev.chartermcp.core.request.RequestRefusedException;
import dev.chartermcp.core.request.Trace;
import dev.chartermcp.core.store.SigningKeys;
import dev.chartermcp.mcp.CallTarget;
import dev.chartermcp.mcp.Dialogue;
import dev.chartermcp.mcp.JsonRpcException;
import dev.chartermcp.mcp.McpService;
import dev.chartermcp.mcp.RequestInfo;
import dev.chartermcp.mcp.ServerIdentity;
import dev.chartermcp.mcp.Tasks;
import dev.chartermcp.mcp.ToolCall;
import dev.chartermcp.mcp.ToolListing;
import dev.chartermcp.mcp.ToolResult;
import dev.chartermcp.mcp.TracedRequest;
import dev.chartermcp.mcp.Views;
import dev.chartermcp.spi.Caller;
import dev.chartermcp.spi.contract.Features;
import dev.chartermcp.spi.contract.Tool;
import io.modelcontextprotocol.modern.server.feature.McpAsyncPromptRepository;
import io.modelcontextprotocol.modern.server.feature.McpAsyncResourceRepository;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import tools.jackson.databind.node.ObjectNode;

/**
 * One caller's view of a catalogue. A tool for which only a scope is missing stays listed, so that step-up can start.
 *
 * @param search absent if the tools are listed in full
 * @param builtIn the one of the search tools that answers the request in hand, which is then no call of the catalogue's
 */
record CallerMcpService(
        ToolView view,
        @Nullable SearchTools search,
        @Nullable ServedTool builtIn,
        Catalogues catalogues,
        Caller caller,
        Supplier<Trace> traces,
        Admission admission,
        EventLog events,
        SigningKeys keys)
        implements McpService {

    @Override
    public ServerIdentity identity() {
        return view.served().identity();
    }

    @Override
    public ToolListing tools() {
        return search == null ? view.listing() : search.listing(view);
    }

    @Override
    public Account account() {
        return admission.account();
    }

    @Override
    public Mono<Void> admitBatchMember() {
        return admission.admitBatchMember().onErrorMap(RequestRefusedException.class, refusal -> refuse(refusal, null));
    }

    @Override
    public @Nullable CallTarget targetOf(String toolName, ObjectNode arguments) {
        SearchTools.Target target = search == null ? null : search.targetOf(toolName, arguments, view, account());
        return target == null
                ? null
                : new CallTarget(
                        new CallerMcpService(
                                view, search, target.builtIn(), catalogues, caller, traces, admission, events, keys),
                        target.name(),
                        target.arguments());
    }

    @Override
    public String requestId() {
        return traces.get().requestId();
    }

    @Override
    public @Nullable TracedRequest trace(RequestInfo request) {
        ServedTool tool = builtIn != null || request.toolName() == null ? builtIn : view.named(request.toolName());
        Spans.McpRequest span =
                events.begin(request, tool == null ? null : tool.contract().name(), traces);
        return span == null
                ? null
                : new TracedRequest(
                        new CallerMcpService(
                                view, search, builtIn, catalogues, caller, span::trace, admission, events, keys),
                        span.end());
    }

    @Override
    public Mono<Void> admit(String method, @Nullable String toolName) {
        ServedTool called = toolName == null || builtIn != null ? null : view.named(toolName);
        Tool tool = called == null ? null : called.contract();
        Mono<Void> admitted = admission.admit(tool);
        if (tool != null && !caller.scopes().contains(tool.scope())) {
            admitted = admitted.then(Mono.error(() -> admission.lacks(tool.scope())));
        }
        return Ready.orElse(
                admitted, open -> open.onErrorMap(RequestRefusedException.class, refusal -> refuse(refusal, tool)));
    }

    @Override
    public Mono<ToolResult> call(ToolCall call) {
        if (builtIn != null) {
            return run(builtIn, call);
        }
        ServedTool tool = view.named(call.name());
        if (tool == null) {
            events.refused(view.isClosed(call.name()) ? "CLAIM_REQUIRED" : "UNKNOWN_TOOL", caller, traces.get());
            List<String> known = new ArrayList<>(view.names());
            if (search != null) {
                known.addAll(SearchTools.namesIn(view));
            }
            return Mono.error(JsonRpcException.unknownTool(call.name(), Nearest.didYouMean(call.name(), known)));
        }
        Optional<Mono<ToolResult>> task = call.acceptsTask() && !tool.continues(call.arguments())
                ? features().startTask(call)
                : Optional.empty();
        return task.orElseGet(() -> run(tool, call));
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
    public Optional<Views> views() {
        return CallerViews.of(
                view.served().catalogue().contract().features().views(), tool -> view.named(tool) != null);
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
        return admission.hold(stream).onErrorMap(RequestRefusedException.class, refusal -> refuse(refusal, null));
    }

    @Override
    public List<String> changingLists() {
        if (catalogues.changes().isEmpty()) {
            return List.of();
        }
        Features features = view.served().catalogue().contract().features();
        List<String> lists = new ArrayList<>(List.of("tools"));
        if (!features.prompts().isEmpty()) {
            lists.add("prompts");
        }
        if (!features.resources().isEmpty()) {
            lists.add("resources");
        }
        return lists;
    }

    @Override
    public Flux<?> changes() {
        return catalogues
                .changes()
                .orElse(Flux.never())
                .filter(view.served().catalogue().name()::equals);
    }

    @Override
    public JsonRpcException failed(Throwable bug) {
        Trace trace = traces.get();
        events.failed(trace, bug);
        return new JsonRpcException(
                200,
                JsonRpcException.INTERNAL_ERROR,
                "Internal error.",
                Map.of(),
                Json.object().put("requestId", trace.requestId()));
    }

    private Mono<ToolResult> run(ServedTool tool, ToolCall call) {
        return ToolRun.of(tool, CallContext.of(view, caller, traces.get(), call, tool.contract(), account()), events);
    }

    private CallerFeatures features() {
        return new CallerFeatures(
                view.served().catalogue().contract().features(),
                new FeatureTools(view, caller, traces, account(), events));
    }

    private JsonRpcException refuse(RequestRefusedException refusal, @Nullable Tool tool) {
        Trace trace = traces.get();
        events.refused(refusal.code(), caller, trace);
        if (tool != null) {
            events.toolRefused(caller, trace, tool.name(), refusal.code());
        }
        return refusal.toJsonRpc(trace);
    }
}
