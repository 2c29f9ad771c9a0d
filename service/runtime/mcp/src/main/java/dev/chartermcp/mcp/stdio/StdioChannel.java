package dev.chartermcp.mcp.stdio;

import dev.chartermcp.mcp.Revision;
import dev.chartermcp.mcp.rpc.Channel;
import dev.chartermcp.mcp.rpc.Negotiation;
import dev.chartermcp.mcp.rpc.Outgoing;
import dev.chartermcp.mcp.rpc.Request;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** One client's connection. Unlike HTTP it has a memory: what was agreed on, and the requests in flight. */
final class StdioChannel implements Channel {
    private final Consumer<Outgoing> output;
    private final Map<JsonNode, Sinks.Empty<Void>> cancellations = new ConcurrentHashMap<>();
    private final Sinks.Empty<Void> endOfInput = Sinks.empty();
    private volatile Revision agreed = Negotiation.UNSTATED;
    private volatile Revision latest = Negotiation.UNSTATED;
    private volatile JsonNode capabilities = MissingNode.getInstance();
    private volatile boolean initialized;

    StdioChannel(Consumer<Outgoing> output) {
        this.output = output;
    }

    /** Whether the client has finished the handshake of an older revision, in which it hears of changes without asking. */
    boolean isInitialized() {
        return initialized;
    }

    void endInput() {
        endOfInput.emitEmpty(Sinks.EmitFailureHandler.FAIL_FAST);
    }

    @Override
    public Mono<Void> closing() {
        return endOfInput.asMono();
    }

    @Override
    public Revision revisionOf(Request request) {
        Revision revision = Negotiation.settle(request, agreed.date());
        if (Negotiation.opens(request)) {
            agreed = revision;
            capabilities = Negotiation.capabilitiesIn(request);
        }
        latest = revision;
        return revision;
    }

    /** That of the latest request, since from 2026-07-28 none is agreed on. */
    @Override
    public String version() {
        return latest.date();
    }

    @Override
    public JsonNode capabilities() {
        return capabilities;
    }

    @Override
    public void send(Outgoing notification) {
        output.accept(notification);
    }

    @Override
    public void receive(Request notification) {
        if (notification.method().equals("notifications/initialized")) {
            initialized = true;
        }
        if (notification.method().equals("notifications/cancelled")) {
            Optional.ofNullable(cancellations.get(notification.params().path("requestId")))
                    .ifPresent(Sinks.Empty::tryEmitEmpty);
        }
    }

    @Override
    public Mono<Outgoing> track(Request request, Mono<Outgoing> answer) {
        Sinks.Empty<Void> cancellation = Sinks.empty();
        cancellations.put(request.id(), cancellation);
        return answer.takeUntilOther(cancellation.asMono())
                .doFinally(signal -> cancellations.remove(request.id(), cancellation));
    }
}
