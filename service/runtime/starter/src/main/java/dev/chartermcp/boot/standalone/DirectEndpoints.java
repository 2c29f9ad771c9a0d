package dev.chartermcp.boot.standalone;

import dev.chartermcp.core.catalogue.Endpoints;
import dev.chartermcp.core.request.IncomingRequest;
import dev.chartermcp.core.web.CharterRequestHandler;
import org.reactivestreams.Publisher;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.core.io.buffer.DataBuffer;
import org.springframework.core.io.buffer.NettyDataBufferFactory;
import org.springframework.http.HttpMethod;
import org.springframework.http.HttpStatusCode;
import org.springframework.http.server.reactive.HttpHandler;
import org.springframework.http.server.reactive.HttpHandlerDecoratorFactory;
import org.springframework.http.server.reactive.ServerHttpResponse;
import org.springframework.http.server.reactive.ServerHttpResponseDecorator;
import org.springframework.web.server.WebFilter;
import reactor.core.publisher.Mono;
import reactor.netty.http.server.HttpServerResponse;

/** Serves a POST to an MCP endpoint below WebFlux's dispatch, unless that would pass by a filter of the application's. */
record DirectEndpoints(Endpoints endpoints, CharterRequestHandler requests, ObjectProvider<WebFilter> filters)
        implements HttpHandlerDecoratorFactory {
    @Override
    public HttpHandler apply(HttpHandler webFlux) {
        if (filters.stream().findAny().isPresent()) {
            return webFlux;
        }
        return (request, response) -> {
            Endpoints.Endpoint endpoint = endpoints.at(IncomingRequest.pathOf(request));
            return endpoint == null || !request.getMethod().equals(HttpMethod.POST)
                    ? webFlux.handle(request, response)
                    : requests.handle(request, new Unfiltered(response), endpoint);
        };
    }

    /** Hands a whole body straight to Reactor Netty. Spring's own steps before that are for filters and cookies. */
    private static final class Unfiltered extends ServerHttpResponseDecorator {
        private final HttpServerResponse netty;

        Unfiltered(ServerHttpResponse response) {
            super(response);
            netty = getNativeResponse(response);
        }

        @Override
        public Mono<Void> writeWith(Publisher<? extends DataBuffer> body) {
            if (!(body instanceof Mono<? extends DataBuffer> whole)) {
                return super.writeWith(body);
            }
            HttpStatusCode status = getStatusCode();
            return (status == null ? netty : netty.status(status.value()))
                    .send(whole.map(NettyDataBufferFactory::toByteBuf))
                    .then();
        }

        @Override
        public boolean isCommitted() {
            return netty.hasSentHeaders() || super.isCommitted();
        }
    }
}
