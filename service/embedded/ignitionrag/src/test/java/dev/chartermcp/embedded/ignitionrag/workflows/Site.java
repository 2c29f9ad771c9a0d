package dev.chartermcp.embedded.ignitionrag.workflows;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.chartermcp.common.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A loopback server for nodes to call. It echoes each request; /missing is a 404, /image is no text, and /slow waits to be released. */
public final class Site implements AutoCloseable {
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final BlockingQueue<JsonNode> requests = new LinkedBlockingQueue<>();
    private final CountDownLatch released = new CountDownLatch(1);
    private final HttpServer server;

    public Site() {
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        server.setExecutor(threads);
        server.createContext("/", this::answer);
        server.start();
    }

    public String url(String path) {
        return "http://127.0.0.1:" + server.getAddress().getPort() + path;
    }

    public JsonNode nextRequest() throws InterruptedException {
        return requireNonNull(requests.poll(60, TimeUnit.SECONDS), "No request came");
    }

    public boolean wasCalled() {
        return !requests.isEmpty();
    }

    public void release() {
        released.countDown();
    }

    @Override
    public void close() {
        release();
        server.stop(0);
        threads.shutdown();
    }

    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            String target = exchange.getRequestURI().toString();
            ObjectNode echo = Json.object()
                    .put("request", exchange.getRequestMethod() + " " + target)
                    .put("token", exchange.getRequestHeaders().getFirst("X-Token"))
                    .put("type", exchange.getRequestHeaders().getFirst("Content-Type"))
                    .put("body", new String(exchange.getRequestBody().readAllBytes(), UTF_8));
            requests.add(echo);
            if (target.equals("/slow")) {
                released.await();
            }
            exchange.getResponseHeaders().set("Content-Type", "application/json");
            exchange.sendResponseHeaders(target.equals("/missing") ? 404 : 200, 0);
            exchange.getResponseBody()
                    .write(
                            target.equals("/image")
                                    ? new byte[] {-1, -40}
                                    : echo.toString().getBytes(UTF_8));
        } catch (InterruptedException closing) {
            Thread.currentThread().interrupt();
        }
    }
}
