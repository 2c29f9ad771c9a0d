package dev.chartermcp.embedded.host;

import dev.chartermcp.common.Json;
import dev.chartermcp.common.schema.Coercion;
import dev.chartermcp.common.schema.SchemaCheck;
import dev.chartermcp.common.schema.SchemaProblem;
import dev.chartermcp.embedded.ApiException;
import dev.chartermcp.embedded.Blocking;
import dev.chartermcp.embedded.Bodies;
import dev.chartermcp.embedded.Unicode;
import dev.chartermcp.spi.contract.Operation;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.core.io.buffer.DataBuffer;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.http.server.reactive.ServerHttpRequestDecorator;
import org.springframework.web.server.ServerWebExchange;
import org.springframework.web.server.WebFilter;
import org.springframework.web.server.WebFilterChain;
import org.springframework.web.util.pattern.PathPattern;
import org.springframework.web.util.pattern.PathPatternParser;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Refuses a query or body that breaks its operation's schema, so that no controller has to restate the contract. */
final class RequestCheck implements WebFilter {
    private static final int PROBLEMS_SHOWN = 20;
    /** A memory's value and a run's input are stored as escaped JSON. Any other field must be {@link Unicode} text. */
    private static final Set<String> KEPT_AS_JSON = Set.of("value", "input");

    private record Route(
            String method,
            PathPattern path,
            JsonNode querySchema,
            SchemaCheck query,
            @Nullable SchemaCheck body) {
        boolean matches(ServerHttpRequest request) {
            return method.equals(request.getMethod().name()) && path.matches(request.getPath());
        }
    }

    private final List<Route> routes = new ArrayList<>();

    RequestCheck(List<Operation> operations) {
        for (Operation operation : operations) {
            JsonNode query = querySchemaOf(operation);
            JsonNode body = operation.bodySchema();
            PathPattern path = PathPatternParser.defaultInstance.parse(operation.path());
            routes.add(new Route(
                    operation.method(),
                    path,
                    query,
                    new SchemaCheck(query),
                    body == null ? null : new SchemaCheck(body)));
        }
    }

    @Override
    public Mono<Void> filter(ServerWebExchange exchange, WebFilterChain chain) {
        ServerHttpRequest request = exchange.getRequest();
        Route route = routes.stream()
                .filter(each -> each.matches(request))
                .min(Comparator.comparing(Route::path, PathPattern.SPECIFICITY_COMPARATOR))
                .orElse(null);
        if (route == null) {
            return chain.filter(exchange);
        }
        return Mono.defer(() -> {
            checkQuery(route, request);
            return route.body() == null ? chain.filter(exchange) : withCheckedBody(route.body(), exchange, chain);
        });
    }

    private static Mono<Void> withCheckedBody(SchemaCheck schema, ServerWebExchange exchange, WebFilterChain chain) {
        ServerHttpRequest request = exchange.getRequest();
        Flux<DataBuffer> checked = Bodies.read(request, HostConfiguration.MAX_BODY_MEGABYTES)
                .flatMap(body -> Blocking.call(() -> checkBody(schema, body)))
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

    private static void checkQuery(Route route, ServerHttpRequest request) {
        if (!request.getQueryParams().isEmpty()) {
            JsonNode query = Json.MAPPER.valueToTree(request.getQueryParams().toSingleValueMap());
            refuseIfAny(route.query().problems(Coercion.apply(route.querySchema(), query)));
        }
    }

    private static byte[] checkBody(SchemaCheck schema, byte[] body) {
        JsonNode json = Bodies.json(body);
        refuseIfAny(schema.problems(json));
        json.forEachEntry((field, value) -> {
            if (!KEPT_AS_JSON.contains(field)) {
                Unicode.requireWhole(field, value);
            }
        });
        return body;
    }

    private static void refuseIfAny(List<SchemaProblem> problems) {
        if (!problems.isEmpty()) {
            throw ApiException.invalid(problems.stream()
                    .limit(PROBLEMS_SHOWN)
                    .map(SchemaProblem::message)
                    .collect(Collectors.joining(" ")));
        }
    }

    /** The parameters that take one value, as the properties of an object. Spring refuses one that is missing. */
    private static JsonNode querySchemaOf(Operation operation) {
        ObjectNode schema = Json.object().put("type", "object");
        operation.parameters().stream()
                .filter(parameter ->
                        parameter.in().equals("query") && !parameter.schema().has("items"))
                .forEach(
                        parameter -> schema.withObjectProperty("properties").set(parameter.name(), parameter.schema()));
        return schema;
    }
}
