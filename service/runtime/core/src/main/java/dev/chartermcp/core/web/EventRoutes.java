package dev.chartermcp.core.web;

import dev.chartermcp.common.InvalidSettingsException;
import dev.chartermcp.core.auth.Authenticator;
import dev.chartermcp.core.backend.Sender;
import dev.chartermcp.core.call.Admission;
import dev.chartermcp.core.catalogue.Catalogues;
import dev.chartermcp.core.catalogue.Endpoints;
import dev.chartermcp.core.catalogue.ServedCatalogue;
import dev.chartermcp.core.request.IncomingRequest;
import dev.chartermcp.core.request.RequestRefusedException;
import dev.chartermcp.spi.Caller;
import dev.chartermcp.spi.CallerContext;
import dev.chartermcp.spi.EventRoute;
import dev.chartermcp.spi.contract.Tool;
import java.util.List;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.http.CacheControl;
import org.springframework.http.codec.ServerSentEvent;
import org.springframework.stereotype.Component;
import org.springframework.web.reactive.function.BodyInserters;
import org.springframework.web.reactive.function.server.RouterFunctions;
import org.springframework.web.reactive.function.server.ServerRequest;
import org.springframework.web.reactive.function.server.ServerResponse;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Serves each {@link EventRoute} of a catalogue that is served. */
@Component
final class EventRoutes implements RouteProvider {
    private final ObjectProvider<EventRoute> declared;
    private final Catalogues catalogues;
    private final Endpoints endpoints;
    private final Authenticator authenticator;
    private final Admissions admissions;

    EventRoutes(
            ObjectProvider<EventRoute> declared,
            Catalogues catalogues,
            Endpoints endpoints,
            Authenticator authenticator,
            Admissions admissions) {
        this.declared = declared;
        this.catalogues = catalogues;
        this.endpoints = endpoints;
        this.authenticator = authenticator;
        this.admissions = admissions;
    }

    @Override
    public void addTo(RouterFunctions.Builder routes) {
        for (EventRoute route : declared) {
            catalogues.named(route.catalogue()).ifPresent(catalogue -> {
                Tool tool = toolOf(route, catalogue);
                endpoints
                        .pathsOf(route.path())
                        .forEach(path -> routes.GET(path, request -> serve(request, route, catalogue, tool)));
            });
        }
    }

    private static Tool toolOf(EventRoute route, ServedCatalogue catalogue) {
        return catalogue.contract().tools().stream()
                .filter(tool -> tool.name().equals(route.tool()) && tool.readOnly())
                .findFirst()
                .orElseThrow(() ->
                        new InvalidSettingsException(List.of("The route %s names %s, which is no read-only tool of %s."
                                .formatted(route.path(), route.tool(), catalogue.name()))));
    }

    /** Nothing is sent before the first event, so a refusal until then still gets its own status. */
    private Mono<ServerResponse> serve(ServerRequest request, EventRoute route, ServedCatalogue catalogue, Tool tool) {
        IncomingRequest incoming = IncomingRequest.of(request);
        return authenticator
                .authenticate(incoming, catalogue)
                .flatMap(caller -> admissions
                        .admitRequest(caller, incoming, catalogue)
                        .flatMap(admission -> {
                            check(tool, catalogue, caller, admission);
                            var context = new Context(
                                    catalogue, caller, new Sender(caller, incoming.trace(), admission.account(), true));
                            Flux<ServerSentEvent<String>> events = admission
                                    .hold(route.source().events(request.pathVariables(), context))
                                    // WebFlux's flush after each event can lose demand, and stall, if another thread
                                    // brings the event.
                                    .publishOn(incoming.eventLoop(), 1);
                            return ServerResponse.ok()
                                    .cacheControl(CacheControl.noStore())
                                    .header("X-Accel-Buffering", "no")
                                    .body(BodyInserters.fromServerSentEvents(events));
                        }));
    }

    private static void check(Tool tool, ServedCatalogue catalogue, Caller caller, Admission admission) {
        if (!tool.isOpenTo(caller)) {
            throw new RequestRefusedException(403, "CLAIM_REQUIRED", "This route needs a group or role that you lack.");
        }
        if (!catalogue.offers(tool.name())) {
            throw new RequestRefusedException(
                    403, "FEATURE_DISABLED", "The operator has switched " + tool.name() + " off.");
        }
        if (tool.needsTenant() && !caller.hasTenant()) {
            throw new RequestRefusedException(403, "ORGANIZATION_REQUIRED", "organizationId is required");
        }
        if (!caller.scopes().contains(tool.scope())) {
            throw admission.lacks(tool.scope());
        }
    }

    private record Context(ServedCatalogue catalogue, Caller caller, Sender sender) implements CallerContext {
        @Override
        public String mode() {
            return catalogue.settings().mode();
        }

        @Override
        public <T> T backend(Class<T> client) {
            return catalogue.backend().client(client, sender);
        }
    }
}
