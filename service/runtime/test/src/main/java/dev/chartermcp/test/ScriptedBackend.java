package dev.chartermcp.test;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chartermcp.common.Nearest;
import dev.chartermcp.spi.CharterFile;
import dev.chartermcp.spi.contract.Catalogue;
import dev.chartermcp.test.OperationLabels.Route;
import io.netty.handler.codec.http.QueryStringDecoder;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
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
    private static final OperationScript.Reply UNSCRIPTED =
            new OperationScript.Reply(400, HttpHeaders.EMPTY, CharterFile.of(""));

    private final Map<String, Route> routes = new LinkedHashMap<>();
    private final Map<String, OperationScript> scripts = new ConcurrentHashMap<>();
    private final Queue<ReceivedRequest> received = new ConcurrentLinkedQueue<>();
    private final Queue<String> unscripted = new ConcurrentLinkedQueue<>();
    private final DisposableServer server;

    ScriptedBackend(List<Catalogue> catalogues) {
        catalogues.stream()
                .flatMap(catalogue -> OperationLabels.routesOf(catalogue).stream())
                .forEach(route -> routes.put(route.label(), route));
        server = HttpServer.create().host("127.0.0.1").handle(this::answer).bindNow();
    }

    /** The script of an operation. It throws if no backend has that {@code operationId}, or several do. */
    public OperationScript on(String operationId) {
        return scriptOf(route(operationId, routes.values()));
    }

    /** The script of an operation of one catalogue's backend. */
    public OperationScript on(String catalogue, String operationId) {
        List<Route> own = routes.values().stream()
                .filter(route -> route.catalogue().equals(catalogue))
                .toList();
        if (own.isEmpty()) {
            List<String> known = routes.values().stream().map(Route::catalogue).toList();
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
        named(operationId, routes.values());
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

    private OperationScript scriptOf(Route route) {
        return scripts.computeIfAbsent(route.label(), absent -> new OperationScript(route.operation()));
    }

    private static Route route(String operationId, Collection<Route> among) {
        List<Route> named = named(operationId, among);
        if (named.size() > 1) {
            throw new IllegalArgumentException("The catalogues %s each have %s. Name one: on(catalogue, operationId)."
                    .formatted(named.stream().map(Route::catalogue).toList(), operationId));
        }
        return named.get(0);
    }

    private static List<Route> named(String operationId, Collection<Route> among) {
        List<Route> named = among.stream()
                .filter(route -> route.operationId().equals(operationId))
                .toList();
        if (named.isEmpty()) {
            List<String> known = among.stream().map(Route::operationId).toList();
            throw new IllegalArgumentException("There is no backend operation \"%s\". %s"
                    .formatted(operationId, Nearest.didYouMean(operationId, known)));
        }
        return named;
    }

    private Mono<Void> answer(HttpServerRequest request, HttpServerResponse response) {
        return request.receive()
                .aggregate()
                .asByteArray()
                .defaultIfEmpty(new byte[0])
                .map(body -> replyTo(request, body))
                .flatMap(reply -> {
                    reply.headers().forEach(response.responseHeaders()::set);
                    return response.status(reply.status())
                            .sendByteArray(Mono.just(reply.body().bytes()))
                            .then();
                });
    }

    private OperationScript.Reply replyTo(HttpServerRequest request, byte[] body) {
        var target = new QueryStringDecoder(request.uri(), UTF_8, true, Integer.MAX_VALUE, true);
        String method = request.method().name();
        String[] parts = target.rawPath().split("/", 3);
        String path = parts.length < 3 ? "/" : "/" + parts[2];
        HttpHeaders headers = new HttpHeaders();
        request.requestHeaders().forEach(header -> headers.add(header.getKey(), header.getValue()));
        Route route = routes.get(headers.getFirst(OperationLabels.HEADER));
        headers.remove(OperationLabels.HEADER);
        if (route == null) {
            unscripted.add("The backend of %s received %s %s, which is none of its operations."
                    .formatted(parts[1], method, path));
            return UNSCRIPTED;
        }
        var query = new LinkedMultiValueMap<>(target.parameters());
        CharterFile content = CharterFile.of(body).withMediaType(headers.getFirst(HttpHeaders.CONTENT_TYPE));
        received.add(
                new ReceivedRequest(route.catalogue(), route.operationId(), method, path, query, headers, content));
        return Optional.ofNullable(scripts.get(route.label()))
                .flatMap(OperationScript::next)
                .orElseGet(() -> {
                    unscripted.add(
                            "The backend of %s received %s %s, which nothing scripted. Add backend.on(\"%s\").reply(…)."
                                    .formatted(route.catalogue(), method, path, route.operationId()));
                    return UNSCRIPTED;
                });
    }
}
