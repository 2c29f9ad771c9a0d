package dev.chartermcp.embedded.ignitionrag.agenttools;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.chartermcp.api.ignitionrag.model.McpServer;
import dev.chartermcp.common.Json;
import dev.chartermcp.embedded.ApiException;
import dev.chartermcp.embedded.Failures;
import dev.chartermcp.outbound.Outbound;
import dev.chartermcp.outbound.OutboundException;
import dev.chartermcp.outbound.OutboundRequest;
import dev.chartermcp.outbound.OutboundResponse;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A Streamable HTTP session with an attached server. The SDK's transports open their own sockets, and every request to
 * a user's URL has to pass the outbound guard.
 */
final class McpConnection {
    private static final String PROTOCOL_VERSION = "2025-11-25";
    private static final String SESSION_HEADER = "Mcp-Session-Id";

    /** Anything shorter is no secret, and replacing it would garble ordinary words. */
    private static final int SHORTEST_HIDDEN_TOKEN = 6;

    private final Outbound outbound;
    private final String url;
    private final String token;
    private final Map<String, String> headers = new LinkedHashMap<>();
    private int lastId;

    McpConnection(Outbound outbound, McpServer server) {
        this.outbound = outbound;
        url = server.getUrl();
        token = requireNonNullElse(server.getToken(), "").strip().replaceFirst("(?i)^Bearer\\s+", "");
        headers.put("Accept", "application/json, text/event-stream");
        if (!token.isEmpty()) {
            headers.put("Authorization", "Bearer " + token);
        }
    }

    void initialize() {
        ObjectNode params =
                Json.object().put("protocolVersion", PROTOCOL_VERSION).set("capabilities", Json.object());
        params.putObject("clientInfo").put("name", "charter-agent").put("version", "1");
        headers.put(
                "MCP-Protocol-Version",
                request("initialize", params).path("protocolVersion").stringValue(PROTOCOL_VERSION));
        post(message("notifications/initialized"));
    }

    JsonNode request(String method, ObjectNode params) {
        int id = ++lastId;
        OutboundResponse reply = post(message(method).put("id", id).set("params", params));
        JsonNode response = messages(reply)
                .filter(message -> message.path("id").asInt(0) == id && !message.has("method"))
                .findFirst()
                .orElseThrow(() -> failure("did not answer " + method + " in JSON-RPC. Check its URL."));
        if (response.hasNonNull("error")) {
            throw failure(
                    "refused " + method + ": " + response.at("/error/message").stringValue(""));
        }
        return response.path("result");
    }

    /** Ends the session without waiting. If that fails, the server expires it. */
    void close() {
        if (headers.containsKey(SESSION_HEADER)) {
            outbound.send(withHeaders(OutboundRequest.of("DELETE", url)))
                    .onErrorComplete()
                    .subscribe();
        }
    }

    private OutboundResponse post(ObjectNode message) {
        OutboundResponse reply;
        try {
            reply = requireNonNull(outbound.send(withHeaders(OutboundRequest.of("POST", url))
                            .withBody("application/json", message.toString()))
                    .block());
        } catch (OutboundException refused) {
            throw Failures.explain(refused);
        }
        if (!reply.successful()) {
            throw failure("answered HTTP %d. Check its %s."
                    .formatted(reply.status(), reply.status() == 401 || reply.status() == 403 ? "token" : "URL"));
        }
        reply.header(SESSION_HEADER).ifPresent(session -> headers.put(SESSION_HEADER, session));
        return reply;
    }

    private OutboundRequest withHeaders(OutboundRequest bare) {
        OutboundRequest request = bare;
        for (Map.Entry<String, String> header : headers.entrySet()) {
            request = request.withHeader(header.getKey(), header.getValue());
        }
        return request;
    }

    private Stream<JsonNode> messages(OutboundResponse reply) {
        Stream<String> texts = reply.mediaType().equals("text/event-stream")
                ? Stream.of(reply.text().split("\\r?\\n\\r?\\n", -1)).map(McpConnection::eventData)
                : Stream.of(reply.text());
        return texts.flatMap(text -> {
            try {
                return Stream.of(withoutToken(Json.MAPPER.readTree(text)));
            } catch (JacksonException notJson) {
                return Stream.empty();
            }
        });
    }

    /** A server may quote the token back, and what it says reaches the model and the trace. */
    private JsonNode withoutToken(JsonNode node) {
        if (node instanceof ObjectNode object) {
            object.properties().forEach(field -> field.setValue(withoutToken(field.getValue())));
        } else if (node instanceof ArrayNode array) {
            IntStream.range(0, array.size()).forEach(index -> array.set(index, withoutToken(array.get(index))));
        } else if (node.isString() && token.length() >= SHORTEST_HIDDEN_TOKEN) {
            return Json.MAPPER.getNodeFactory().stringNode(node.stringValue().replace(token, "[token]"));
        }
        return node;
    }

    private static String eventData(String event) {
        return event.lines()
                .filter(line -> line.startsWith("data:"))
                .map(line -> line.substring("data:".length()))
                .collect(joining("\n"));
    }

    private static ObjectNode message(String method) {
        return Json.object().put("jsonrpc", "2.0").put("method", method);
    }

    private static ApiException failure(String what) {
        return new ApiException(424, "MCP_SERVER_FAILED", "The MCP server " + what);
    }
}
