package dev.chartermcp.catalogues.ignitionrag.executions;

import dev.chartermcp.api.ignitionrag.client.ExecutionsClient;
import dev.chartermcp.core.auth.Authenticator;
import dev.chartermcp.core.backend.Sender;
import dev.chartermcp.core.web.Admissions;
import dev.chartermcp.core.request.RequestRefusedException;
import dev.chartermcp.core.request.IncomingRequest;
import dev.chartermcp.core.call.Admission;
import dev.chartermcp.core.catalogue.Catalogues;
import dev.chartermcp.core.catalogue.ServedCatalogue;
import dev.chartermcp.spi.Caller;
import dev.chartermcp.spi.Scope;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.http.CacheControl;
import org.springframework.http.codec.ServerSentEvent;
import org.springframework.web.reactive.function.BodyInserters;
import org.springframework.web.reactive.function.server.RouterFunction;
import org.springframework.web.reactive.function.server.RouterFunctions;
import org.springframework.web.reactive.function.server.ServerRequest;
import org.springframework.web.reactive.function.server.ServerResponse;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** {@code /stream/{id}}, with and without the {@code /mcp} that Nginx strips. */
@Configuration(proxyBeanMethods = false)
class StreamRoute {
    private final Authenticator authenticator;
    private final Admissions admissions;

    StreamRoute(Authenticator authenticator, Admissions admissions) {
        this.authenticator = authenticator;
        this.admissions = admissions;
    }

    @Bean
    RouterFunction<ServerResponse> executionStreamRouter(Catalogues catalogues) {
        return catalogues
                .named("ignitionrag")
                .map(catalogue -> RouterFunctions.route()
                        .GET("/stream/{id}", request -> serve(request, catalogue))
                        .GET("/mcp/stream/{id}", request -> serve(request, catalogue))
                        .build())
                .orElse(request -> Mono.empty());
    }

    /** Nothing is sent before the first event, so a refusal until then still gets its own status. */
    private Mono<ServerResponse> serve(ServerRequest request, ServedCatalogue catalogue) {
        IncomingRequest incoming = IncomingRequest.of(request);
        return authenticator
                .authenticate(incoming, catalogue)
                .flatMap(caller -> admissions
                        .admitRequest(caller, incoming, catalogue)
                        .flatMap(admission -> stream(request, catalogue, caller, admission)));
    }

    private static Mono<ServerResponse> stream(
            ServerRequest request, ServedCatalogue catalogue, Caller caller, Admission admission) {
        IncomingRequest incoming = IncomingRequest.of(request);
        // The stream shows what that tool does, so it is switched off with it.
        if (catalogue.settings().tools().stream().noneMatch(tool -> tool.name().equals("get_execution_status"))) {
            throw new RequestRefusedException(403, "FEATURE_DISABLED", "The operator has switched get_execution_status off.");
        }
        if (!caller.hasTenant()) {
            throw new RequestRefusedException(403, "ORGANIZATION_REQUIRED", "organizationId is required");
        }
        if (!caller.scopes().contains(Scope.READ)) {
            throw admission.lacks(Scope.READ);
        }
        ExecutionsClient backend = catalogue
                .backend()
                .client(ExecutionsClient.class, new Sender(caller, incoming.trace(), admission.account(), true));
        Flux<ServerSentEvent<String>> events = admission
                .hold(ExecutionEvents.follow(backend, request.pathVariable("id")))
                // WebFlux's flush after each event can lose demand, and stall, if another thread brings the event.
                .publishOn(incoming.eventLoop(), 1);
        return ServerResponse.ok()
                .cacheControl(CacheControl.noStore())
                .header("X-Accel-Buffering", "no")
                .body(BodyInserters.fromServerSentEvents(events));
    }
}
