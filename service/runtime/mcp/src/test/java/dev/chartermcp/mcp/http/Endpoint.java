package dev.chartermcp.mcp.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.common.Json;
import dev.chartermcp.common.budget.Account;
import dev.chartermcp.common.budget.MemoryBudget;
import dev.chartermcp.common.net.UnreadBodies;
import dev.chartermcp.mcp.McpService;
import dev.chartermcp.mcp.Messages;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.http.server.reactive.ReactorHttpHandlerAdapter;
import reactor.core.publisher.Mono;
import reactor.netty.DisposableServer;
import reactor.netty.http.server.HttpServer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The transport on a real socket, and a client for it. {@code /mcp} is the endpoint; any other path names a method. */
final class Endpoint implements AutoCloseable {
    static final String VERSION = "MCP-Protocol-Version";
    private static final HttpClient CLIENT =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private final DisposableServer server;

    Endpoint(McpService service) {
        this(service, Duration.ofSeconds(10));
    }

    Endpoint(McpService service, Duration uploadPeriod) {
        this(service, uploadPeriod, new MemoryBudget(1L << 30));
    }

    Endpoint(McpService service, Duration uploadPeriod, MemoryBudget memory) {
        StreamableHttp http = new StreamableHttp(uploadPeriod, Duration.ofMillis(20));
        server = UnreadBodies.on(HttpServer.create())
                .host("127.0.0.1")
                .port(0)
                .handle(new ReactorHttpHandlerAdapter((request, response) -> Mono.using(
                        () -> memory.open(
                                requireNonNullElse(request.getHeaders().getFirst("Tenant"), "")),
                        account -> request.getPath().value().equals("/mcp")
                                ? http.serve(request, response, charging(service, account))
                                : http.serve(
                                        request,
                                        response,
                                        charging(service, account),
                                        request.getPath().value().substring(1)),
                        Account::close)))
                .bindNow();
    }

    private static McpService charging(McpService service, Account account) {
        return (McpService) Proxy.newProxyInstance(
                McpService.class.getClassLoader(), new Class<?>[] {McpService.class}, (self, method, arguments) -> {
                    try {
                        return method.getName().equals("account") ? account : method.invoke(service, arguments);
                    } catch (InvocationTargetException thrown) {
                        throw thrown.getCause();
                    }
                });
    }

    record Reply(HttpResponse<String> response) {
        int status() {
            return response.statusCode();
        }

        String header(String name) {
            return response.headers().firstValue(name).orElse(null);
        }

        String text() {
            return response.body();
        }

        JsonNode json() {
            return Json.MAPPER.readTree(text());
        }

        JsonNode result() {
            assertThat(json().has("result")).as(text()).isTrue();
            return json().get("result");
        }

        /** The HTTP status and the JSON-RPC code. */
        List<Integer> failure() {
            return List.of(status(), json().at("/error/code").asInt(0));
        }

        String message() {
            return json().at("/error/message").asString();
        }
    }

    Reply post(Object body, String... headers) {
        return send("POST", "mcp", BodyPublishers.ofString(body.toString()), headers);
    }

    /** Posts a request of 2026-07-28 with the headers that mirror it. */
    Reply postModern(ObjectNode request) {
        JsonNode params = request.path("params");
        String name = Stream.of("name", "uri", "taskId")
                .filter(params::has)
                .findFirst()
                .map(key -> params.get(key).asString())
                .orElse("");
        return post(
                request,
                VERSION,
                Messages.MODERN,
                "Mcp-Method",
                request.path("method").asString(),
                "Mcp-Name",
                name);
    }

    Reply send(String method, String path, BodyPublisher body, String... headers) {
        HttpRequest.Builder request = HttpRequest.newBuilder(
                        URI.create("http://127.0.0.1:" + server.port() + "/" + path))
                .method(method, body)
                .header("Content-Type", "application/json");
        for (int i = 0; i < headers.length; i += 2) {
            request.setHeader(headers[i], headers[i + 1]);
        }
        return new Reply(
                CLIENT.sendAsync(request.build(), BodyHandlers.ofString()).join());
    }

    /** Opens a connection and sends {@code text} as it is. */
    Socket open(String text) throws IOException {
        Socket socket = new Socket(server.host(), server.port());
        socket.setSoTimeout(20_000);
        socket.getOutputStream().write(text.getBytes(UTF_8));
        return socket;
    }

    static String head(long contentLength) {
        return "POST /mcp HTTP/1.1\r\nHost: x\r\nAccept: text/event-stream\r\nContent-Type: application/json\r\n"
                + "Content-Length: " + contentLength + "\r\n\r\n";
    }

    static BufferedReader reader(Socket socket) throws IOException {
        return new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
    }

    @Override
    public void close() {
        server.dispose();
    }
}
