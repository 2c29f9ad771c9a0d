package dev.chartermcp.pact;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.chartermcp.pact.source.PactSource;
import dev.chartermcp.pact.source.ProjectPacts;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.UnaryOperator;

/** A backend that honours the depot's pact, until a test changes its replies. */
final class Depot implements AutoCloseable {
    static final Path CONTRACTS = Path.of("src/test/resources/depot");
    static final PactSource SOURCE =
            PactSource.of(ProjectPacts.linted(CONTRACTS).get(0), List.of());

    private static final String CRATE = """
            {"id": 7, "label": "tea", "cipher": "combination-4711", "weight": 2, "keeper": {"login": "bo", "mail": "m"},
             "dock": {"name": "north"}, "tags": [{"name": "dry"}]}""";

    /** {@code body} has a character for each byte. */
    record Request(String line, Headers headers, String body) {}

    record Reply(int status, String type, String body) {
        Reply replacing(String text, String other) {
            return new Reply(status, type, body.replace(text, other));
        }
    }

    final List<Request> requests = new CopyOnWriteArrayList<>();
    volatile UnaryOperator<Reply> change = UnaryOperator.identity();
    volatile String values = "{\"id\": \"c9\", \"dock\": \"south\", \"userId\": \"cy\", \"limit\": 40}";

    private final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);

    Depot() throws IOException {
        server.createContext("/", this::answer);
        server.start();
    }

    URI url() {
        return URI.create("http://127.0.0.1:" + server.getAddress().getPort() + "/v1");
    }

    URI stateUrl() {
        return url().resolve("/state");
    }

    Request request(String start) {
        return requests.stream()
                .filter(one -> one.line().startsWith(start))
                .findFirst()
                .orElseThrow();
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private void answer(HttpExchange exchange) throws IOException {
        var request = new Request(
                exchange.getRequestMethod() + " " + exchange.getRequestURI(),
                exchange.getRequestHeaders(),
                new String(exchange.getRequestBody().readAllBytes(), ISO_8859_1));
        requests.add(request);
        Reply reply = request.line().equals("POST /state") ? json(200, values) : change.apply(replyTo(request));
        byte[] body = reply.body().getBytes(UTF_8);
        exchange.getResponseHeaders().set("Content-Type", reply.type());
        exchange.sendResponseHeaders(reply.status(), body.length == 0 ? -1 : body.length);
        exchange.getResponseBody().write(body);
        exchange.close();
    }

    private static Reply replyTo(Request request) {
        return switch (request.line().replaceAll("\\?.*", "").replaceAll("crates/(?!none|example)[^/]+", "crates/ID")) {
            case "GET /v1/crates" -> json(200, "[" + CRATE + "]");
            case "GET /v1/crates/ID" -> json(200, CRATE);
            case "POST /v1/crates" ->
                request.body().contains("full") ? json(409, "{\"code\": \"DEPOT_FULL\"}") : json(201, CRATE);
            case "POST /v1/crates/ID/move" ->
                json(200, "{\"ok\": " + !request.body().contains("none") + "}");
            case "POST /v1/crates/ID/photos" -> json(204, "");
            case "PUT /v1/crates/ID/photos" -> new Reply(200, "image/png", "PNG");
            case "POST /v1/render" -> new Reply(200, "text/html; charset=utf-8", "<p>");
            case "GET /v1/alarms/next" -> json(200, "{\"ok\": true}");
            case "GET /v1/stock" -> json(200, "{\"docks\": {\"north\": {\"count\": 1}, \"south\": {\"count\": 0}}}");
            default -> json(404, "{\"message\": \"No such crate.\"}");
        };
    }

    static Reply json(int status, String body) {
        return new Reply(status, "application/json", body);
    }
}
