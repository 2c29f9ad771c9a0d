package dev.chartermcp.embedded.ignitionrag.executors;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.chartermcp.embedded.ApiException;
import dev.chartermcp.embedded.ignitionrag.engine.NodeCall;
import dev.chartermcp.embedded.ignitionrag.engine.NodeFailure;
import dev.chartermcp.embedded.ignitionrag.engine.Preflight;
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
        for (var header : headers(config).entrySet()) {
            request = request.withHeader(header.getKey(), filled(header.getKey(), header.getValue(), call));
        }
        if (body != null) {
            String type = request.headers().getOrDefault("Content-Type", "application/json");
            request = request.withBody(type, RequestBodies.write(type, body));
        }
        return requireNonNull(outbound.send(request).block());
    }

    public static void check(Preflight preflight) {
        ToolHttpConfig config = preflight.config(ToolHttpConfig.class);
        preflight.require("url", () -> Templates.check(config.getUrl()));
        headers(config)
                .forEach((name, template) -> preflight.require("headers", () -> {
                    try {
                        Templates.check(template);
                    } catch (ApiException malformed) {
                        throw unquoted(name, malformed, "is not a well-formed template");
                    }
                }));
    }

    private static Map<String, String> headers(ToolHttpConfig config) {
        return requireNonNullElse(config.getHeaders(), Map.of());
    }

    private static String filled(String name, String template, NodeCall call) {
        String value;
        try {
            value = Templates.text(template, call.scope());
        } catch (ApiException failure) {
            throw unquoted(name, failure, "uses a name that has no value here");
        }
        if (!US_ASCII.newEncoder().canEncode(value)) {
            throw NodeFailure.because(
                    "INVALID_HEADER",
                    "The header %s has a character outside ASCII. Send that text in the URL or the body."
                            .formatted(name));
        }
        return value;
    }

    /** A template's own error quotes it, and a header may be a secret. */
    private static ApiException unquoted(String header, ApiException failure, String fault) {
        return NodeFailure.because(failure.code(), "The header %s %s.".formatted(header, fault));
    }

    /** The reply's body is left out of the error, as it may echo a secret header. */
    public static void requireSuccess(OutboundResponse reply) {
        if (!reply.successful()) {
            throw NodeFailure.because("HTTP_ERROR", "The server answered HTTP %d.".formatted(reply.status()));
        }
    }
}
