package dev.chartermcp.serve;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;

/** The JDK's HTTP server on loopback. It keeps each request, and gives its replies in order, the last one repeatedly. */
final class RecordingBackend implements AutoCloseable {
    record Request(String method, URI target, Headers headers, String body) {}

    record Reply(int status, Map<String, String> headers, ByteBuffer body) {
        static Reply json(String body) {
            return new Reply(200, Map.of("Content-Type", "application/json"), ByteBuffer.wrap(body.getBytes(UTF_8)));
        }

        static Reply redirect(int status, String location) {
            return new Reply(status, Map.of("Location", location), ByteBuffer.allocate(0));
        }
    }

    final List<Request> requests = new CopyOnWriteArrayList<>();

    private final Queue<Reply> replies = new ConcurrentLinkedQueue<>(List.of(Reply.json("{}")));
    private final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);

    RecordingBackend() throws IOException {
        server.createContext("/", this::answer);
        server.start();
    }

    String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    /** Forgets the requests so far. */
    void answers(Reply... inOrder) {
        requests.clear();
        replies.clear();
        replies.addAll(List.of(inOrder));
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            requests.add(new Request(
                    exchange.getRequestMethod(),
                    exchange.getRequestURI(),
                    exchange.getRequestHeaders(),
                    new String(exchange.getRequestBody().readAllBytes(), UTF_8)));
            Reply reply = replies.size() > 1 ? replies.remove() : replies.element();
            reply.headers().forEach(exchange.getResponseHeaders()::set);
            byte[] body = reply.body().array();
            exchange.sendResponseHeaders(reply.status(), body.length == 0 ? -1 : body.length);
            if (body.length > 0) {
                exchange.getResponseBody().write(body);
            }
        }
    }
}
