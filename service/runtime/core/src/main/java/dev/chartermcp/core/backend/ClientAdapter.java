package dev.chartermcp.core.backend;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.chartermcp.common.Json;
import dev.chartermcp.common.budget.Account;
import dev.chartermcp.spi.BackendException;
import dev.chartermcp.spi.contract.Binding.Place;
import dev.chartermcp.spi.contract.Operation;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.springframework.core.ParameterizedTypeReference;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.service.invoker.AbstractReactorHttpExchangeAdapter;
import org.springframework.web.service.invoker.HttpRequestValues;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.StringNode;

/** Runs Spring's HTTP interfaces on a {@link Backend}, so that they share its credentials, limits and errors. */
final class ClientAdapter extends AbstractReactorHttpExchangeAdapter {
    private final Backend backend;
    private final RequiredFields required;
    private final SafeReads safeReads;

    private final Map<String, RequestWriter> writers = new ConcurrentHashMap<>();
    private final List<Operation> operations;

    ClientAdapter(Backend backend, List<Operation> operations, RequiredFields required, SafeReads safeReads) {
        this.safeReads = safeReads;
        this.backend = backend;
        this.operations = operations;
        this.required = required;
    }

    @Override
    public boolean supportsRequestAttributes() {
        return false;
    }

    @Override
    public Mono<Void> exchangeForMono(HttpRequestValues values) {
        return call(values).then();
    }

    @Override
    public Mono<HttpHeaders> exchangeForHeadersMono(HttpRequestValues values) {
        return call(values).map(ClientAdapter::headersOf);
    }

    @Override
    public <T> Mono<T> exchangeForBodyMono(HttpRequestValues values, ParameterizedTypeReference<T> type) {
        return call(values).map(reply -> read(complete(reply, values), type));
    }

    @Override
    public <T> Flux<T> exchangeForBodyFlux(HttpRequestValues values, ParameterizedTypeReference<T> type) {
        if (values.getHeaders().getAccept().contains(MediaType.TEXT_EVENT_STREAM)) {
            return Flux.deferContextual(context -> events(values, type, context.get(Sender.class)));
        }
        return call(values)
                .map(reply -> complete(reply, values))
                .flatMapMany(list -> list.isArray()
                        ? Flux.fromIterable(list).map(item -> read(item, type))
                        : Flux.error(BackendException.badReply("was not the list that the contract describes")));
    }

    @Override
    public Mono<ResponseEntity<Void>> exchangeForBodilessEntityMono(HttpRequestValues values) {
        return call(values).map(reply -> entityOf(reply).build());
    }

    @Override
    public <T> Mono<ResponseEntity<T>> exchangeForEntityMono(
            HttpRequestValues values, ParameterizedTypeReference<T> type) {
        return call(values).map(reply -> entityOf(reply).body(read(complete(reply, values), type)));
    }

    /** The request is sent when the body is subscribed to, so any failure arrives there. */
    @Override
    public <T> Mono<ResponseEntity<Flux<T>>> exchangeForEntityFlux(
            HttpRequestValues values, ParameterizedTypeReference<T> type) {
        return Mono.deferContextual(context ->
                Mono.just(ResponseEntity.ok(exchangeForBodyFlux(values, type).contextWrite(context))));
    }

    private Mono<BackendReply> call(HttpRequestValues values) {
        return Mono.deferContextual(context -> {
            Sender sender = context.get(Sender.class);
            return backend.call(request(values, sender), sender);
        });
    }

    private JsonNode complete(BackendReply reply, HttpRequestValues values) {
        JsonNode json = reply.json();
        required.check(requireNonNull(values.getHttpMethod()).name(), pathOf(values), json);
        return json;
    }

    private static String pathOf(HttpRequestValues values) {
        return requireNonNull(values.getUriTemplate()).split("\\?", 2)[0];
    }

    private BackendRequest request(HttpRequestValues values, Sender sender) {
        String method = requireNonNull(values.getHttpMethod()).name();
        RequestWriter.Draft draft = writers.computeIfAbsent(
                        method + " " + pathOf(values),
                        route -> new RequestWriter(operations.stream()
                                .filter(operation -> route.equals(operation.method() + " " + operation.path()))
                                .findFirst()
                                .orElseThrow()))
                .draft();
        Map<String, String> variables = values.getUriVariables();
        variables.forEach((name, value) -> draft.put(Place.PATH, name, StringNode.valueOf(value)));
        for (String pair : StringUtils.split(StringUtils.substringAfter(values.getUriTemplate(), '?'), '&')) {
            String[] names = StringUtils.substringsBetween(pair, "{", "}");
            draft.put(
                    Place.QUERY, requireNonNull(variables.get(names[0])), StringNode.valueOf(variables.get(names[1])));
        }
        values.getHeaders()
                .toSingleValueMap()
                .forEach((name, value) -> draft.put(Place.HEADER, name, StringNode.valueOf(value)));
        if (values.getBodyValue() != null) {
            draft.put(Place.WHOLE_BODY, "", Json.MAPPER.valueToTree(values.getBodyValue()));
        }
        return draft.finish(safeReads.include(method, pathOf(values), sender), sender.account());
    }

    private static <T> T read(JsonNode json, ParameterizedTypeReference<T> type) {
        if (json.isNull()) {
            throw BackendException.badReply("was null");
        }
        try {
            return Json.MAPPER.treeToValue(json, Json.MAPPER.constructType(type.getType()));
        } catch (JacksonException mismatch) {
            String field = mismatch.getPath().stream()
                    .map(step -> requireNonNullElse(step.getPropertyName(), String.valueOf(step.getIndex())))
                    .collect(Collectors.joining("."));
            throw BackendException.badReply("does not match the contract" + (field.isEmpty() ? "" : " at " + field));
        }
    }

    private <T> Flux<T> events(HttpRequestValues values, ParameterizedTypeReference<T> type, Sender sender) {
        return Flux.using(
                sender.account()::part,
                account -> EventStreams.read(backend.stream(request(values, sender), sender, account), type, account),
                Account::close);
    }

    private static ResponseEntity.BodyBuilder entityOf(BackendReply reply) {
        return ResponseEntity.status(reply.status()).headers(headersOf(reply));
    }

    private static HttpHeaders headersOf(BackendReply reply) {
        var headers = new HttpHeaders();
        reply.headers().forEach(header -> headers.add(header.getKey(), header.getValue()));
        return headers;
    }
}
