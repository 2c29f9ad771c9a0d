package dev.chartermcp.boot.console;

import dev.chartermcp.boot.page.PageHeaders;
import dev.chartermcp.common.Json;
import dev.chartermcp.core.auth.DevKey;
import dev.chartermcp.core.auth.LocalKey;
import dev.chartermcp.core.catalogue.ServedCatalogue;
import dev.chartermcp.core.request.IncomingRequest;
import dev.chartermcp.core.request.RequestRefusedException;
import dev.chartermcp.core.settings.Secret;
import dev.chartermcp.core.web.RouteProvider;
import java.util.concurrent.Callable;
import org.springframework.context.annotation.Import;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.web.reactive.function.server.HandlerFunction;
import org.springframework.web.reactive.function.server.RouterFunctions;
import org.springframework.web.reactive.function.server.ServerRequest;
import org.springframework.web.reactive.function.server.ServerResponse;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/**
 * The console's paths, which exist only where the local key does, and only for a request from this machine. Its files hold
 * nothing of the server. All that does needs the key, from the console's own origin.
 */
@Import({CatalogueViews.class, ConsoleCalls.class, LiveState.class})
public final class ConsoleRoutes implements RouteProvider {
    /** No catalogue can have this name. */
    private static final String PATH = "/_console";

    private static final String CATALOGUE = "/catalogues/{catalogue}";
    private static final String TOOL = CATALOGUE + "/tools/{tool}";

    private final LocalKey key;
    private final CatalogueViews views;
    private final ConsoleCalls calls;
    private final LiveState state;

    ConsoleRoutes(LocalKey key, CatalogueViews views, ConsoleCalls calls, LiveState state) {
        this.key = key;
        this.views = views;
        this.calls = calls;
        this.state = state;
    }

    /** The key is in the fragment, which a browser sends to no server. */
    public static String link(String origin, Secret localKey) {
        return origin + PATH + "#key=" + localKey.value();
    }

    @Override
    public void addTo(RouterFunctions.Builder routes) {
        if (key.value().isEmpty()) {
            return;
        }
        routes.path(
                PATH,
                console -> console.path(
                                "/api",
                                api -> api.GET("/state", request -> state.follow(IncomingRequest.of(request)))
                                        .GET(CATALOGUE, request -> offLoop(() -> views.overview(catalogueOf(request))))
                                        .GET(
                                                CATALOGUE + "/clients",
                                                request -> offLoop(() -> views.clients(
                                                        catalogueOf(request),
                                                        IncomingRequest.of(request)
                                                                .origin())))
                                        .GET(
                                                TOOL,
                                                request -> offLoop(() ->
                                                        views.tool(catalogueOf(request), request.pathVariable("tool"))))
                                        .POST(
                                                TOOL,
                                                request -> calls.call(
                                                        request, catalogueOf(request), request.pathVariable("tool")))
                                        .filter(this::withKey))
                        .GET("", request -> ConsoleFiles.serve("index.html"))
                        .GET("/", request -> ConsoleFiles.serve("index.html"))
                        .GET("/{file}", request -> ConsoleFiles.serve(request.pathVariable("file")))
                        .filter(ConsoleRoutes::fromThisMachine));
    }

    private ServedCatalogue catalogueOf(ServerRequest request) {
        return views.named(request.pathVariable("catalogue"));
    }

    private static Mono<ServerResponse> offLoop(Callable<Object> view) {
        return Mono.fromCallable(() -> Json.MAPPER.writeValueAsBytes(view.call()))
                .subscribeOn(Schedulers.boundedElastic())
                .flatMap(ServerResponse.ok().contentType(MediaType.APPLICATION_JSON)::bodyValue);
    }

    private static Mono<ServerResponse> fromThisMachine(ServerRequest request, HandlerFunction<ServerResponse> next) {
        if (!DevKey.isLocal(IncomingRequest.of(request))) {
            throw new RequestRefusedException(404, "NOT_FOUND", "Not Found.");
        }
        HttpHeaders headers = request.exchange().getResponse().getHeaders();
        PageHeaders.set(headers, "script-src 'self'; style-src 'self'; connect-src 'self'");
        headers.set("Cross-Origin-Opener-Policy", "same-origin");
        return next.handle(request);
    }

    /** Outside production the MCP endpoints admit pages from any port of this machine. The console does not. */
    private Mono<ServerResponse> withKey(ServerRequest request, HandlerFunction<ServerResponse> next) {
        IncomingRequest incoming = IncomingRequest.of(request);
        String origin = incoming.header(HttpHeaders.ORIGIN);
        String site = incoming.header("Sec-Fetch-Site");
        if ((origin != null && !origin.equals(incoming.origin())) || (site != null && !site.equals("same-origin"))) {
            throw new RequestRefusedException(403, "ORIGIN_NOT_ALLOWED", "Only the console's own page may ask this.");
        }
        if (!key.admits(incoming)) {
            throw new RequestRefusedException(
                            401, "UNAUTHORIZED", "Open the console by the link that start-up printed.")
                    .withHeader(HttpHeaders.WWW_AUTHENTICATE, "Bearer");
        }
        return next.handle(request);
    }
}
