package dev.chartermcp.embedded.ignitionrag.executors;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.chartermcp.embedded.ignitionrag.engine.NodeCall;
import dev.chartermcp.embedded.ignitionrag.engine.NodeFailure;
import dev.chartermcp.embedded.ignitionrag.expressions.Templates;
import dev.chartermcp.nodes.types.ToolHttpConfig;
import dev.chartermcp.outbound.Outbound;
import dev.chartermcp.outbound.OutboundRequest;
import dev.chartermcp.outbound.OutboundResponse;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;

/** The HTTP requests of nodes, all through the outbound guard. */
@Component
public final class NodeRequests {
    private static final int MAX_REPLY_BYTES = 2_000_000;
    private static final int MAX_REDIRECTS = 3;

    private final Outbound outbound;

    NodeRequests(Outbound outbound) {
        this.outbound = outbound;
    }

    /** Sends to the node's URL with its headers and timeout, which every type configures as tool.http does. */
    public OutboundResponse send(NodeCall call, String method, @Nullable JsonNode body) {
        ToolHttpConfig config = call.config(ToolHttpConfig.class);
        OutboundRequest request = OutboundRequest.of(method, Templates.url(config.getUrl(), call.scope()))
                .withTimeout(Duration.ofSeconds(config.getTimeoutSeconds()))
                .withMaxBytes(MAX_REPLY_BYTES)
                // A redirected write may turn into a read, and then look as if it had been delivered.
                .withMaxRedirects(method.equals("GET") ? MAX_REDIRECTS : 0);
        if (body != null) {
            request = request.withBody("application/json", body.toString());
        }
        for (var header : requireNonNullElse(config.getHeaders(), Map.<String, String>of())
                .entrySet()) {
            request = request.withHeader(header.getKey(), header.getValue());
        }
        return requireNonNull(outbound.send(request).block());
    }

    /** The reply's body is left out of the error, as it may echo a secret header. */
    public static void requireSuccess(OutboundResponse reply) {
        if (!reply.successful()) {
            throw NodeFailure.because("HTTP_ERROR", "The server answered HTTP %d.".formatted(reply.status()));
        }
    }
}
