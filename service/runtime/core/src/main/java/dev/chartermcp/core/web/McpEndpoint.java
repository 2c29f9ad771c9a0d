package dev.chartermcp.core.web;

import dev.chartermcp.common.net.Ready;
import dev.chartermcp.core.auth.Authenticator;
import dev.chartermcp.core.call.McpServiceFactory;
import dev.chartermcp.core.catalogue.Endpoints;
import dev.chartermcp.core.catalogue.ServedCatalogue;
import dev.chartermcp.core.observe.EventLog;
import dev.chartermcp.core.request.IncomingRequest;
import dev.chartermcp.core.request.Narrowing;
import dev.chartermcp.core.request.RequestRefusedException;
import dev.chartermcp.mcp.McpService;
import dev.chartermcp.mcp.http.StreamableHttp;
import dev.chartermcp.spi.Caller;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.http.server.reactive.ServerHttpResponse;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** An MCP endpoint: authenticates and admits a message, then hands the transport that caller's view. */
@Component
final class McpEndpoint {
    private final StreamableHttp transport = new StreamableHttp();
    private final Authenticator authenticator;
    private final McpServiceFactory services;
    private final Admissions admissions;
    private final EventLog events;

    McpEndpoint(Authenticator authenticator, McpServiceFactory services, Admissions admissions, EventLog events) {
        this.authenticator = authenticator;
        this.services = services;
        this.admissions = admissions;
        this.events = events;
    }

    Mono<Void> serve(
            IncomingRequest incoming,
            Endpoints.Endpoint endpoint,
            ServerHttpRequest request,
            ServerHttpResponse response) {
        ServedCatalogue catalogue = endpoint.catalogue();
        incoming.batchWrites();
        return authenticator
                .authenticate(incoming, catalogue)
                .flatMap(caller -> Ready.orElse(
                                admissions.admitMessage(caller, incoming, catalogue),
                                open -> open.onErrorResume(
                                        RequestRefusedException.class,
                                        refusal -> refuse(refusal, caller, incoming, request, response)
                                                .then(Mono.empty())))
                        .flatMap(admission -> {
                            McpService service;
                            try {
                                // Only now, since its errors name toolsets.
                                service = services.of(
                                        catalogue, Narrowing.of(request), caller, incoming::trace, admission);
                            } catch (RequestRefusedException refusal) {
                                return refuse(refusal, caller, incoming, request, response);
                            }
                            return serve(endpoint, request, response, service);
                        }));
    }

    private Mono<Void> refuse(
            RequestRefusedException refusal,
            Caller caller,
            IncomingRequest incoming,
            ServerHttpRequest request,
            ServerHttpResponse response) {
        events.refused(refusal.code(), caller, incoming.trace());
        return StreamableHttp.refuse(
                request,
                response,
                refusal.toJsonRpc(incoming.trace()),
                incoming.trace().requestId());
    }

    private Mono<Void> serve(
            Endpoints.Endpoint endpoint, ServerHttpRequest request, ServerHttpResponse response, McpService service) {
        String legacyMethod = endpoint.legacyMethod();
        if (legacyMethod == null) {
            return transport.serve(request, response, service);
        }
        String mode = endpoint.catalogue().settings().mode();
        if (!endpoint.catalogue().contract().legacyRouteModes().contains(mode)) {
            throw new RequestRefusedException(
                    403, "FEATURE_NOT_AVAILABLE", "This route is closed in " + mode + " mode. POST to /mcp instead.");
        }
        return transport.serve(request, response, service, legacyMethod);
    }
}
