package dev.chartermcp.local.host;

import dev.chartermcp.common.Json;
import dev.chartermcp.common.SchemaCheck;
import dev.chartermcp.common.SchemaProblem;
import dev.chartermcp.local.ApiException;
import dev.chartermcp.local.Blocking;
import dev.chartermcp.spi.contract.Operation;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.springframework.core.io.buffer.DataBuffer;
import org.springframework.core.io.buffer.DataBufferUtils;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.http.server.reactive.ServerHttpRequestDecorator;
import org.springframework.util.function.SingletonSupplier;
import org.springframework.web.server.ServerWebExchange;
import org.springframework.web.server.WebFilter;
import org.springframework.web.server.WebFilterChain;
import org.springframework.web.util.pattern.PathPattern;
import org.springframework.web.util.pattern.PathPatternParser;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** Refuses a body that breaks its operation's schema, so that no controller has to restate the contract. */
final class RequestCheck implements WebFilter {
    private static final int PROBLEMS_SHOWN = 20;

    /** A schema is compiled when it is first needed, which keeps the start quick. */
    private record Route(String method, PathPattern path, Supplier<SchemaCheck> schema) {
        boolean matches(ServerHttpRequest request) {
            return method.equals(request.getMethod().name()) && path.matches(request.getPath());
        }
    }

    private final List<Route> routes = new ArrayList<>();

    RequestCheck(List<Operation> operations) {
        for (Operation operation : operations) {
            JsonNode schema = operation.bodySchema();
            if (schema != null) {
                PathPattern path = PathPatternParser.defaultInstance.parse(operation.path());
                routes.add(new Route(
                        operation.method(), path, SingletonSupplier.of(() -> new SchemaCheck(schema))::obtain));
            }
        }
    }

    @Override
    public Mono<Void> filter(ServerWebExchange exchange, WebFilterChain chain) {
        ServerHttpRequest request = exchange.getRequest();
        Route route = routes.stream()
                .filter(each -> each.matches(request))
                .findFirst()
                .orElse(null);
        if (route == null) {
            return chain.filter(exchange);
        }
        Flux<DataBuffer> checked = DataBufferUtils.join(request.getBody(), HostConfiguration.MAX_BODY_MEGABYTES << 20)
                .map(RequestCheck::drain)
                .flatMap(body -> Blocking.call(() -> check(route, body)))
                .map(exchange.getResponse().bufferFactory()::wrap)
                .flux();
        return chain.filter(exchange.mutate()
                .request(new ServerHttpRequestDecorator(request) {
                    @Override
                    public Flux<DataBuffer> getBody() {
                        return checked;
                    }
                })
                .build());
    }

    private static byte[] drain(DataBuffer buffer) {
        byte[] bytes = new byte[buffer.readableByteCount()];
        DataBufferUtils.release(buffer.read(bytes));
        return bytes;
    }

    private static byte[] check(Route route, byte[] body) {
        List<SchemaProblem> problems;
        try {
            problems = route.schema().get().problems(Json.MAPPER.readTree(body));
        } catch (JacksonException malformed) {
            throw ApiException.invalid("The body is not valid JSON.");
        }
        if (!problems.isEmpty()) {
            throw ApiException.invalid(problems.stream()
                    .limit(PROBLEMS_SHOWN)
                    .map(SchemaProblem::message)
                    .collect(Collectors.joining(" ")));
        }
        return body;
    }
}
