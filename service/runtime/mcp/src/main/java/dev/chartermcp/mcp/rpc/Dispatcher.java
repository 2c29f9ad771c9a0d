package dev.chartermcp.mcp.rpc;

import dev.chartermcp.common.Json;
import dev.chartermcp.common.JsonText;
import dev.chartermcp.common.budget.NoRoomException;
import dev.chartermcp.common.net.Ready;
import dev.chartermcp.mcp.JsonRpcException;
import dev.chartermcp.mcp.McpService;
import dev.chartermcp.mcp.RequestInfo;
import dev.chartermcp.mcp.Revision;
import dev.chartermcp.mcp.TracedRequest;
import io.modelcontextprotocol.modern.McpSchema.ResultType;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.util.RawValue;

/** Answers one caller's JSON-RPC messages. Its answers never fail: whatever goes wrong becomes a JSON-RPC error. */
public final class Dispatcher {
    private static final int MAX_BATCH = 50;

    private final McpService service;
    private final Channel channel;

    public Dispatcher(McpService service, Channel channel) {
        this.service = service;
        this.channel = channel;
    }

    /** The answer to a message or a batch; empty if none is due. The work may begin at once, so subscribe to it. */
    public Mono<Outgoing> answer(JsonNode payload) {
        return payload instanceof ArrayNode members ? batch(members) : single(payload, false);
    }

    private Mono<Outgoing> batch(ArrayNode members) {
        if (members.isEmpty() || members.size() > MAX_BATCH) {
            return Mono.just(errorOf(
                    members,
                    JsonRpcException.invalidRequest(
                            "A batch holds 1 to %d messages; this one has %d.".formatted(MAX_BATCH, members.size()))));
        }
        return Flux.range(0, members.size())
                .flatMapSequential(index -> member(members.get(index), index), MAX_BATCH)
                .collectList()
                .filter(answers -> !answers.isEmpty())
                .map(Outgoing::batch);
    }

    private Mono<Outgoing> member(JsonNode member, int index) {
        Mono<Void> admitted = index == 0 ? Mono.empty() : service.admitBatchMember();
        return admitted.then(Mono.defer(() -> single(member, true)))
                .map(answer -> heldOrDropped(answer, member))
                .onErrorResume(failure -> member.has("id") ? Mono.just(errorOf(member, failure)) : Mono.empty());
    }

    /** An answer waits for the rest of its batch as text, whose size is known. */
    private Outgoing heldOrDropped(Outgoing answer, JsonNode member) {
        String text = JsonText.of(answer.json());
        try {
            service.account().chargeText(text.length());
            return new Outgoing(Json.object().rawValueNode(new RawValue(text)), null);
        } catch (NoRoomException noRoom) {
            return errorOf(
                    member,
                    new JsonRpcException(
                            503,
                            503,
                            "This request was carried out, but its answer is too large to wait for"
                                    + " the rest of the batch. If it changes nothing, send it again alone."));
        }
    }

    private Mono<Outgoing> single(JsonNode message, boolean batched) {
        // We send no requests, so a response from the client answers nothing.
        if (!message.has("method") && (message.has("result") || message.has("error"))) {
            return Mono.empty();
        }
        return Ready.now(() -> run(Request.of(message), batched))
                .onErrorResume(failure -> Mono.just(errorOf(message, failure)));
    }

    private Mono<Outgoing> run(Request request, boolean batched) {
        if (request.id().isMissingNode()) {
            channel.receive(request);
            return Mono.empty();
        }
        Revision revision = channel.revisionOf(request);
        if (batched && revision.modern()) {
            throw JsonRpcException.invalidRequest(
                    "MCP " + revision.date() + " has no batches; send each request alone.");
        }
        Exchange exchange = ToolMethods.targeted(new Exchange(service, channel, request, revision));
        String toolName = ToolMethods.nameIn(exchange.request());
        TracedRequest traced = exchange.service()
                .trace(new RequestInfo(request.method(), toolName, request.id(), revision, request.meta()));
        return channel.track(
                request, traced == null ? admitAndRun(exchange, toolName) : within(traced, exchange, toolName));
    }

    private static Mono<Outgoing> within(TracedRequest traced, Exchange exchange, @Nullable String toolName) {
        var inTrace = new Exchange(traced.service(), exchange.channel(), exchange.request(), exchange.revision());
        var code = new AtomicInteger();
        return Mono.defer(() -> admitAndRun(inTrace, toolName))
                .doOnError(failure -> code.set(
                        failure instanceof JsonRpcException refusal ? refusal.code() : JsonRpcException.INTERNAL_ERROR))
                .doFinally(signal -> traced.end().accept(code.get()));
    }

    private static Mono<Outgoing> admitAndRun(Exchange exchange, @Nullable String toolName) {
        Request request = exchange.request();
        return Ready.then(exchange.service().admit(request.method(), toolName), () -> result(exchange))
                .map(result -> Outgoing.result(request.id(), result));
    }

    /** Tools are the hot path, so they skip the SDK's engine and the conversions that it needs. */
    private static Mono<ObjectNode> result(Exchange exchange) {
        exchange.request().refuseCursor();
        return switch (exchange.request().method()) {
            case "tools/call" -> RoundTrip.run(exchange, ToolMethods::call);
            case "tools/list" -> Mono.just(ToolMethods.list(exchange));
            case "tasks/get", "tasks/update", "tasks/cancel" -> TaskMethods.answer(exchange);
            case ListChanges.LISTEN -> ListChanges.listen(exchange);
            case "initialize" -> RoundTrip.run(exchange.beforeModern(), Handshake::answer);
            case "ping" -> Mono.just(exchange.beforeModern().result(ResultType.COMPLETE));
            default -> RoundTrip.run(exchange, Engine::answer);
        };
    }

    private Outgoing errorOf(JsonNode message, Throwable failure) {
        String claimed = Negotiation.claimedBy(message);
        return new Errors(claimed == null ? channel.version() : claimed, service.requestId())
                .of(
                        Request.idOf(message),
                        failure instanceof JsonRpcException refusal ? refusal : service.failed(failure));
    }
}
