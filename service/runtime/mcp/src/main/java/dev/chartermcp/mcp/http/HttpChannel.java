package dev.chartermcp.mcp.http;

import dev.chartermcp.mcp.JsonRpcException;
import dev.chartermcp.mcp.Revision;
import dev.chartermcp.mcp.rpc.Channel;
import dev.chartermcp.mcp.rpc.Negotiation;
import dev.chartermcp.mcp.rpc.Outgoing;
import dev.chartermcp.mcp.rpc.Request;
import io.modelcontextprotocol.modern.McpHttp.Headers;
import io.modelcontextprotocol.modern.McpSchema.ErrorCodes;
import io.modelcontextprotocol.modern.server.transport.McpHeaderDecoder;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;

/**
 * One POST. From 2026-07-28 its headers mirror its body for the sake of proxies, so the two must agree.
 *
 * @param notifications where those that come before the answer go
 */
record HttpChannel(HttpHeaders headers, Consumer<Outgoing> notifications) implements Channel {
    /** The parameter that {@code Mcp-Name} mirrors, by method. */
    private static final Map<String, String> NAMED_BY = Map.of(
            "tools/call", "name",
            "prompts/get", "name",
            "resources/read", "uri",
            "tasks/get", "taskId",
            "tasks/update", "taskId",
            "tasks/cancel", "taskId");

    @Override
    public Revision revisionOf(Request request) {
        String heard = headers.getFirst(Headers.MCP_PROTOCOL_VERSION);
        String claimed = Negotiation.claimedBy(request);
        if (claimed != null) {
            expect(Headers.MCP_PROTOCOL_VERSION, claimed, UnaryOperator.identity());
        }
        Revision revision = Negotiation.settle(request, heard);
        if (revision.modern()) {
            expect(Headers.MCP_METHOD, request.method(), UnaryOperator.identity());
            String parameter = NAMED_BY.get(request.method());
            if (parameter != null && request.params().path(parameter).isString()) {
                expect(Headers.MCP_NAME, request.params().path(parameter).stringValue(), HttpChannel::decoded);
            }
        }
        return revision;
    }

    @Override
    public @Nullable String version() {
        return headers.getFirst(Headers.MCP_PROTOCOL_VERSION);
    }

    @Override
    public void send(Outgoing notification) {
        notifications.accept(notification);
    }

    private void expect(String header, String inBody, UnaryOperator<String> decode) {
        List<String> values = headers.getOrEmpty(header);
        if (values.isEmpty()) {
            throw mismatch("The " + header + " header is required.");
        }
        if (!values.stream().map(decode).allMatch(inBody::equals)) {
            throw mismatch("The %s header does not match the body's \"%s\"."
                    .formatted(header, JsonRpcException.excerpt(inBody)));
        }
    }

    private static String decoded(String name) {
        try {
            return McpHeaderDecoder.decodeValue(name);
        } catch (IllegalArgumentException notBase64) {
            throw mismatch("The " + Headers.MCP_NAME + " header is neither plain ASCII nor valid Base64.");
        }
    }

    private static JsonRpcException mismatch(String message) {
        return new JsonRpcException(400, ErrorCodes.HEADER_MISMATCH, message);
    }
}
