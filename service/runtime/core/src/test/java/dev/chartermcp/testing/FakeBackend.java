package dev.chartermcp.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chartermcp.common.Json;
import io.netty.handler.codec.http.HttpHeaders;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import reactor.core.publisher.Mono;
import reactor.netty.DisposableServer;
import reactor.netty.http.server.HttpServer;
import reactor.netty.http.server.HttpServerResponse;
import tools.jackson.databind.node.ObjectNode;

/**
 * A scripted backend on loopback. Whatever their prefix, it knows the keys {@code <prefix>_<org>} and
 * {@code <prefix>_<org>_<user>}, the second with user scope. It answers anything else as a test tells it to.
 */
public final class FakeBackend implements AutoCloseable {
    public static final String SERVICE_KEY = "service-key-of-the-tests";
    public static final String AGENT = "{\"id\":\"agent_1\",\"name\":\"Legal\"}";

    public record Request(String method, String target, HttpHeaders headers, String body) {}

    public interface Script {
        Mono<Void> answer(Request request, HttpServerResponse response);
    }

    private final Queue<Request> calls = new ConcurrentLinkedQueue<>();
    private final Queue<Request> validations = new ConcurrentLinkedQueue<>();
    private final DisposableServer server = HttpServer.create()
            .host("127.0.0.1")
            .handle((request, response) -> request.receive()
                    .aggregate()
                    .asString(UTF_8)
                    .defaultIfEmpty("")
                    .flatMap(body -> answer(
                            new Request(request.method().name(), request.uri(), request.requestHeaders(), body),
                            response)))
            .bindNow();

    private volatile Script script;
    private volatile Script validation;

    public FakeBackend() {
        reset();
    }

    public static Script reply(int status, String body) {
        return (request, response) -> response.status(status)
                .header("Content-Type", "application/json")
                .sendString(Mono.just(body), UTF_8)
                .then();
    }

    public void reset() {
        calls.clear();
        validations.clear();
        script = reply(200, AGENT);
        validation = FakeBackend::validate;
    }

    public String url() {
        return "http://127.0.0.1:" + server.port();
    }

    public void answers(Script answer) {
        script = answer;
    }

    public void answers(int status, String body) {
        script = reply(status, body);
    }

    public void validates(Script answer) {
        validation = answer;
    }

    /** Every request but those to {@code validate-key}. */
    public List<Request> calls() {
        return List.copyOf(calls);
    }

    public List<Request> validations() {
        return List.copyOf(validations);
    }

    @Override
    public void close() {
        server.disposeNow();
    }

    private Mono<Void> answer(Request request, HttpServerResponse response) {
        boolean validating = request.target().endsWith("/validate-key");
        (validating ? validations : calls).add(request);
        return (validating ? validation : script).answer(request, response);
    }

    private static Mono<Void> validate(Request request, HttpServerResponse response) {
        String[] parts =
                Json.MAPPER.readTree(request.body()).path("apiKey").asString("").split("_", -1);
        if (parts.length < 2 || parts[1].startsWith("bad")) {
            return reply(401, "{\"error\":\"No\",\"code\":\"INVALID_API_KEY\"}").answer(request, response);
        }
        ObjectNode owner = Json.object()
                .put("organizationId", parts[1])
                .put("userId", parts.length > 2 ? parts[2] : "owner")
                .put("scopeType", parts.length > 2 ? "user" : "organization");
        return reply(200, owner.toString()).answer(request, response);
    }
}
