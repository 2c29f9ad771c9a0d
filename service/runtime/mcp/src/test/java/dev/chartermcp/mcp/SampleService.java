package dev.chartermcp.mcp;

import dev.chartermcp.common.Json;
import dev.chartermcp.common.budget.Account;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** A small server whose tools each show one behaviour. */
public class SampleService implements McpService {
    private static final ToolListing TOOLS = new ToolListing(List.of(Json.MAPPER.readTree("""
            {"name": "echo", "title": "Echo", "description": "Répète.", "inputSchema": {"type": "object"},
             "outputSchema": {"type": "object"}, "annotations": {"readOnlyHint": true}}""")));

    public final AtomicInteger calls = new AtomicInteger();
    public final Semaphore started = new Semaphore(0);
    public final Semaphore cancelled = new Semaphore(0);

    @Override
    public ServerIdentity identity() {
        return new ServerIdentity("sample", "Sample", "1.2.3", "Call echo first.");
    }

    @Override
    public ToolListing tools() {
        return TOOLS;
    }

    @Override
    public Account account() {
        return Account.unlimited();
    }

    @Override
    public Mono<Void> admitBatchMember() {
        return Mono.empty();
    }

    @Override
    public JsonRpcException failed(Throwable bug) {
        return new JsonRpcException(200, JsonRpcException.INTERNAL_ERROR, "Internal error.");
    }

    @Override
    public Mono<Void> admit(String method, String toolName) {
        return "limited".equals(toolName)
                ? Mono.error(new JsonRpcException(429, 429, "Too many requests.", Map.of("Retry-After", "7")))
                : Mono.empty();
    }

    @Override
    public Mono<ToolResult> call(ToolCall call) {
        calls.incrementAndGet();
        Mono<ToolResult> echo = Mono.just(ToolResult.structured(call.arguments()));
        return switch (call.name()) {
            case "echo", "écho" -> echo;
            case "slow" ->
                echo.delayElement(Duration.ofMillis(call.arguments().path("ms").asInt(50)));
            case "long" -> Mono.just(ToolResult.structured(Json.object().put("text", "x".repeat(100_000))));
            case "fail" -> Mono.just(new ToolError("WRONG", "It went wrong.", "Try another.", null, "r1", false));
            case "crash" -> throw new IllegalStateException("secret-token");
            case "hang" ->
                Mono.<ToolResult>never().doOnSubscribe(s -> started.release()).doOnCancel(cancelled::release);
            case "count" ->
                Flux.just(1, 2, 2, 3)
                        .delayElements(Duration.ofMillis(5))
                        .doOnNext(step -> call.progress(step, "Step " + step))
                        .then(echo);
            case "sound" ->
                Mono.just(new ToolResult.Content(List.of(
                        Json.object().put("type", "audio").put("data", "AA==").put("mimeType", "audio/wav"))));
            default -> Mono.error(JsonRpcException.unknownTool(call.name(), ""));
        };
    }
}
