package dev.chartermcp.embedded.ignitionrag.agenttools;

import static dev.chartermcp.embedded.ignitionrag.chat.ChatEvents.ask;
import static dev.chartermcp.embedded.ignitionrag.chat.ChatEvents.newAgent;
import static dev.chartermcp.embedded.ignitionrag.models.Equipped.MODEL;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.chartermcp.api.ignitionrag.model.McpServer;
import dev.chartermcp.common.Json;
import dev.chartermcp.embedded.ignitionrag.TenantClient;
import dev.chartermcp.embedded.ignitionrag.chat.ChatEvents;
import dev.chartermcp.embedded.ignitionrag.models.Equipped;
import dev.chartermcp.outbound.Outbound;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class AttachedServersTest {
    private static final String TOKEN = "tok-0123456789";

    private final TenantClient client = Equipped.newTenant();
    private final List<String> received = new CopyOnWriteArrayList<>();
    private HttpServer server;

    @BeforeEach
    void start() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/mcp", this::serve);
        server.start();
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    @Test
    void callsItsToolsInOneSessionAndNeverShowsTheToken() {
        MODEL.callTool("help_desk_find", "{\"number\": \"7\"}");
        MODEL.callTool("help_desk_close", "{}");
        MODEL.say("Found.");

        ChatEvents chat = ask(client, agentWith(TOKEN), "Go");

        assertThat(chat.toolResults().get(0).asString()).isEqualTo("Ticket 7 for Bearer [token]");
        assertThat(chat.toolResults().get(1).path("code").asString()).isEqualTo("APPROVAL_REQUIRED");
        assertThat(MODEL.requests().toString()).doesNotContain(TOKEN);
        await().untilAsserted(() -> assertThat(received)
                .containsExactly(
                        "initialize null",
                        "notifications/initialized s1",
                        "tools/list s1",
                        "tools/list s1",
                        "tools/call s1",
                        "DELETE s1"));
    }

    @Test
    void answersWithoutAServerThatRefusesAndSaysSo() {
        MODEL.say("The help desk is down.");

        ChatEvents chat = ask(client, agentWith("wrong"), "Go");

        assertThat(chat.answer()).isEqualTo("The help desk is down.");
        assertThat(chat.data("status").get(0).path("message").asString()).contains("help desk", "HTTP 401", "token");
        assertThat(MODEL.requests().get(0).text()).contains("help desk is unavailable");
    }

    @Test
    void aPrivateAddressThatTheOperatorHasNotAllowedIsNeverCalled() {
        var connection = new McpConnection(
                new Outbound(List.of(), Assertions::fail),
                new McpServer().name("desk").url(url()));

        assertThatThrownBy(connection::initialize).hasFieldOrPropertyWithValue("code", "URL_NOT_ALLOWED");
        assertThat(received).isEmpty();
    }

    private String agentWith(String token) {
        var policies = Map.of("close", Map.of("humanInTheLoop", true));
        return newAgent(
                client,
                Map.of(
                        "mcpServers",
                        List.of(Map.of("name", "help desk", "url", url(), "token", token, "toolPolicies", policies))));
    }

    private String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort() + "/mcp";
    }

    /** Answers as event streams, with a notification first, and lists its two tools on two pages. */
    private void serve(HttpExchange exchange) throws IOException {
        try (exchange) {
            JsonNode message = Json.MAPPER.readTree(exchange.getRequestBody());
            String authorization = exchange.getRequestHeaders().getFirst("Authorization");
            String method = message.path("method").asString(exchange.getRequestMethod());
            received.add(method + " " + exchange.getRequestHeaders().getFirst("Mcp-Session-Id"));
            boolean known = ("Bearer " + TOKEN).equals(authorization);
            if (!known || !message.has("id")) {
                exchange.sendResponseHeaders(known ? 202 : 401, -1);
                return;
            }
            String result = switch (method) {
                case "initialize" -> "{'protocolVersion': '2025-06-18'}";
                case "tools/list" ->
                    message.path("params").has("cursor")
                            ? "{'tools': [{'name': 'close', 'inputSchema': {'type': 'object'}}]}"
                            : "{'nextCursor': 'c', 'tools': [{'name': 'find', 'inputSchema': {'type': 'object', 'properties': {'number': {'type': 'integer'}}}}]}";
                default ->
                    "{'content': [{'type': 'text', 'text': 'Ticket %s for %s'}]}"
                            .formatted(message.at("/params/arguments/number"), authorization);
            };
            exchange.getResponseHeaders().set("Content-Type", "text/event-stream");
            exchange.getResponseHeaders().set("Mcp-Session-Id", "s1");
            exchange.sendResponseHeaders(200, 0);
            String events =
                    "data: {'method': 'notifications/message'}\r\n\r\nevent: message\r\ndata: {'id': %s,\r\ndata: 'result': %s}\r\n\r\n";
            exchange.getResponseBody()
                    .write(events.formatted(message.path("id"), result)
                            .replace('\'', '"')
                            .getBytes(UTF_8));
        }
    }
}
