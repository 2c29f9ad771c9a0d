package dev.chartermcp.test;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chartermcp.common.Nearest;
import dev.chartermcp.spi.contract.Catalogue;
import io.netty.handler.codec.http.QueryStringDecoder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.springframework.http.HttpHeaders;
import org.springframework.util.LinkedMultiValueMap;
import reactor.core.publisher.Mono;
import reactor.netty.DisposableServer;
import reactor.netty.http.server.HttpServer;
import reactor.netty.http.server.HttpServerRequest;
import reactor.netty.http.server.HttpServerResponse;

/**
 * Stands in, on loopback, for the backend of every catalogue. Each test starts with no scripts and no requests, and a
 * request that nothing scripted fails the test.
 *
 * <pre>{@code
 * backend.on("getNote").reply("{\"text\": \"Hello\"}");
 * tools.call("get_note", Map.of("noteId", "n1")).result();
 * assertThat(backend.request("getNote").path()).isEqualTo("/notes/n1");
 * }</pre>
 */
public final class ScriptedBackend {
    /** The credential that the server sends, in place of any that is configured. */
    public static final String CREDENTIAL = "scripted-backend-credential";

    /** Not a 5xx, which the server would retry and hold against the backend. */
    private static final OperationScript.Reply UNSCRIPTED = new OperationScript.Reply(400, HttpHeaders.EMPTY, "");

    private final List<BackendRoute> routes;
    private final Map<BackendRoute, OperationScript> scripts = new ConcurrentHashMap<>();
    private final Queue<ReceivedRequest> received = new ConcurrentLinkedQueue<>();
    private final Queue<String> unscripted = new ConcurrentLinkedQueue<>();
    private final DisposableServer server;

    ScriptedBackend(List<Catalogue> catalogues) {
        routes = catalogues.stream()
                .flatMap(catalogue -> catalogue.backend().operations().stream()
                        .map(operation -> BackendRoute.of(catalogue.name(), operation)))
                .toList();
        server = HttpServer.create().host("127.0.0.1").handle(this::answer).bindNow();
    }

    /** The script of an operation. It throws if no backend has that {@code operationId}, or several do. */
    public OperationScript on(String operationId) {
        return scriptOf(route(operationId, routes));
    }

    /** The script of an operation of one catalogue's backend. */
    public OperationScript on(String catalogue, String operationId) {
        List<BackendRoute> own = routes.stream()
                .filter(route -> route.catalogue().equals(catalogue))
                .toList();
        if (own.isEmpty()) {
            List<String> known = routes.stream().map(BackendRoute::catalogue).toList();
            throw new IllegalArgumentException("No catalogue called \"%s\" has a backend operation. %s"
                    .formatted(catalogue, Nearest.didYouMean(catalogue, known)));
        }
        return scriptOf(route(operationId, own));
    }

    /** This test's requests, in the order of their arrival. */
    public List<ReceivedRequest> requests() {
        return List.copyOf(received);
    }

    /** Those for one operation, in any catalogue. It throws if no backend has that {@code operationId}. */
    public List<ReceivedRequest> requests(String operationId) {
        named(operationId, routes);
        return received.stream()
                .filter(request -> request.operationId().equals(operationId))
                .toList();
    }

    /** The one request for an operation. The test fails if there was none, or more. */
    public ReceivedRequest request(String operationId) {
        List<ReceivedRequest> requests = requests(operationId);
        if (requests.size() != 1) {
            throw new AssertionError("Expected one request for %s, but the backend received %s."
                    .formatted(
                            operationId,
                            received.stream().map(ReceivedRequest::operationId).toList()));
        }
        return requests.get(0);
    }

    String urlOf(String catalogue) {
        return "http://127.0.0.1:" + server.port() + "/" + catalogue;
    }

    void reset() {
        scripts.clear();
        received.clear();
        unscripted.clear();
    }

    /** Each such request is reported once. */
    void failOnUnscripted() {
        List<String> problems = new ArrayList<>();
        for (String problem = unscripted.poll(); problem != null; problem = unscripted.poll()) {
            problems.add(problem);
        }
        if (!problems.isEmpty()) {
            throw new AssertionError(String.join("\n", problems));
        }
    }

    void stop() {
        server.disposeNow();
    }

    private OperationScript scriptOf(BackendRoute route) {
        return scripts.computeIfAbsent(route, absent -> new OperationScript());
    }

    private static BackendRoute route(String operationId, List<BackendRoute> among) {
        List<BackendRoute> named = named(operationId, among);
        if (named.size() > 1) {
            throw new IllegalArgumentException("The catalogues %s each have %s. Name one: on(catalogue, operationId)."
                    .formatted(named.stream().map(BackendRoute::catalogue).toList(), operationId));
        }
        return named.get(0);
    }

    private static List<BackendRoute> named(String operationId, List<BackendRoute> among) {
        List<BackendRoute> named = among.stream()
                .filter(route -> route.operationId().equals(operationId))
                .toList();
        if (named.isEmpty()) {
            List<String> known = among.stream().map(BackendRoute::operationId).toList();
            throw new IllegalArgumentException("There is no backend operation \"%s\". %s"
                    .formatted(operationId, Nearest.didYouMean(operationId, known)));
        }
        return named;
    }

    private Mono<Void> answer(HttpServerRequest request, HttpServerResponse response) {
        return request.receive()
                .aggregate()
                .asString(UTF_8)
                .defaultIfEmpty("")
                .map(body -> replyTo(request, body))
                .flatMap(reply -> {
                    reply.headers().forEach(response.responseHeaders()::set);
                    return response.status(reply.status())
                            .sendString(Mono.just(reply.body()), UTF_8)
                            .then();
                });
    }

    private OperationScript.Reply replyTo(HttpServerRequest request, String body) {
        var target = new QueryStringDecoder(request.uri());
        String method = request.method().name();
        String[] parts = target.rawPath().split("/", 3);
        String path = parts.length < 3 ? "/" : "/" + parts[2];
        BackendRoute route = routes.stream()
                .filter(one -> one.catalogue().equals(parts[1]) && one.matches(method, path))
                .max(Comparator.comparingInt(BackendRoute::fixedLength).thenComparing(scripts::containsKey))
                .orElse(null);
        if (route == null) {
            unscripted.add("The backend of %s received %s %s, which is none of its operations."
                    .formatted(parts[1], method, path));
            return UNSCRIPTED;
        }
        HttpHeaders headers = new HttpHeaders();
        request.requestHeaders().forEach(header -> headers.add(header.getKey(), header.getValue()));
        var query = new LinkedMultiValueMap<>(target.parameters());
        received.add(new ReceivedRequest(route.catalogue(), route.operationId(), method, path, query, headers, body));
        return Optional.ofNullable(scripts.get(route))
                .flatMap(OperationScript::next)
                .orElseGet(() -> {
                    unscripted.add(
                            "The backend of %s received %s %s, which nothing scripted. Add backend.on(\"%s\").reply(…)."
                                    .formatted(route.catalogue(), method, path, route.operationId()));
                    return UNSCRIPTED;
                });
    }
}
