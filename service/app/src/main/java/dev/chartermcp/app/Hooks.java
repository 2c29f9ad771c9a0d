package dev.chartermcp.app;

import static java.util.Objects.requireNonNull;
import static org.springframework.web.reactive.function.server.RequestPredicates.methods;
import static org.springframework.web.reactive.function.server.RequestPredicates.path;

import dev.chartermcp.core.request.RequestRefusedException;
import dev.chartermcp.core.web.RouteProvider;
import dev.chartermcp.embedded.host.BackendHandle;
import java.net.URI;
import java.util.List;
import java.util.Map;
import org.springframework.core.io.buffer.DataBuffer;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpMethod;
import org.springframework.web.reactive.function.client.WebClient;
import org.springframework.web.reactive.function.client.WebClientRequestException;
import org.springframework.web.reactive.function.server.ServerRequest;
import org.springframework.web.reactive.function.server.ServerResponse;
import reactor.core.publisher.Mono;

/**
 * Passes {@code /hooks/*} to an embedded backend: the one named next in the path, or else the first. No service secret
 * is added, so each hook stands on its own secret and nothing else can be reached this way.
 */
final class Hooks {
    private static final List<String> HOP_BY_HOP =
            List.of("Host", "Connection", "Transfer-Encoding", "Expect", "Upgrade");

    private Hooks() {}

    static RouteProvider route(Map<String, BackendHandle> backends) {
        WebClient http = WebClient.create();
        BackendHandle first = backends.values().iterator().next();
        return routes -> routes.route(
                path("/hooks/{name}/**").and(methods(HttpMethod.GET, HttpMethod.POST)),
                request -> forward(http, backends.getOrDefault(request.pathVariable("name"), first), request));
    }

    private static Mono<ServerResponse> forward(WebClient http, BackendHandle backend, ServerRequest request) {
        String query = request.uri().getRawQuery();
        return http.method(request.method())
                .uri(URI.create(backend.url() + request.uri().getRawPath() + (query == null ? "" : "?" + query)))
                .headers(headers -> copy(request.headers().asHttpHeaders(), headers))
                .body(request.exchange().getRequest().getBody(), DataBuffer.class)
                .retrieve()
                .onRawStatus(status -> true, response -> Mono.empty())
                .toEntityFlux(DataBuffer.class)
                .onErrorMap(
                        WebClientRequestException.class,
                        down -> RequestRefusedException.unavailable("The embedded backend is restarting."))
                .flatMap(reply -> ServerResponse.status(reply.getStatusCode())
                        .headers(headers -> copy(reply.getHeaders(), headers))
                        .body(requireNonNull(reply.getBody()), DataBuffer.class));
    }

    private static void copy(HttpHeaders from, HttpHeaders to) {
        to.addAll(from);
        HOP_BY_HOP.forEach(to::remove);
    }
}
