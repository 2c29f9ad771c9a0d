package dev.chartermcp.server.backend;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.chartermcp.common.Json;
import java.util.Map;
import java.util.stream.Collectors;
import org.springframework.core.ParameterizedTypeReference;
import org.springframework.core.ResolvableType;
import org.springframework.core.io.buffer.DataBuffer;
import org.springframework.core.io.buffer.DataBufferLimitException;
import org.springframework.core.io.buffer.DefaultDataBufferFactory;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.http.ReactiveHttpInputMessage;
import org.springframework.http.ResponseEntity;
import org.springframework.http.codec.ServerSentEventHttpMessageReader;
import org.springframework.http.codec.json.JacksonJsonDecoder;
import org.springframework.web.service.invoker.AbstractReactorHttpExchangeAdapter;
import org.springframework.web.service.invoker.HttpRequestValues;
import org.springframework.web.util.UriComponentsBuilder;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** Runs Spring's HTTP interfaces on a {@link Backend}, so that they share its credentials, limits and errors. */
final class ClientAdapter extends AbstractReactorHttpExchangeAdapter {
    private final Backend backend;
    private final RequiredFields required;
    private final ServerSentEventHttpMessageReader events =
            new ServerSentEventHttpMessageReader(new JacksonJsonDecoder(Json.MAPPER));

    ClientAdapter(Backend backend, RequiredFields required) {
        this.backend = backend;
        this.required = required;
        events.setMaxInMemorySize(ReplyBody.MAX_BYTES);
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
            return Flux.deferContextual(
                    context -> readEvents(backend.stream(request(values), context.get(Sender.class)), type));
        }
        return call(values)
                .map(reply -> complete(reply, values))
                .flatMapMany(list -> list.isArray()
                        ? Flux.fromIterable(list).map(item -> read(item, type))
                        : Flux.error(BackendErrors.badReply("was not the list that the contract describes")));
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
        return Mono.deferContextual(context -> backend.call(request(values), context.get(Sender.class)));
    }

    private JsonNode complete(BackendReply reply, HttpRequestValues values) {
        JsonNode json = reply.json();
        String path = requireNonNull(values.getUriTemplate()).split("\\?", 2)[0];
        required.check(requireNonNull(values.getHttpMethod()).name(), path, json);
        return json;
    }

    private static BackendRequest request(HttpRequestValues values) {
        String target = UriComponentsBuilder.fromUriString(requireNonNull(values.getUriTemplate()))
                .encode()
                .buildAndExpand(values.getUriVariables())
                .toUriString();
        return new BackendRequest(
                requireNonNull(values.getHttpMethod()).name(),
                target,
                values.getHeaders().toSingleValueMap(),
                values.getBodyValue());
    }

    private static <T> T read(JsonNode json, ParameterizedTypeReference<T> type) {
        if (json.isNull()) {
            throw BackendErrors.badReply("was null");
        }
        try {
            return Json.MAPPER.treeToValue(json, Json.MAPPER.constructType(type.getType()));
        } catch (JacksonException mismatch) {
            String field = mismatch.getPath().stream()
                    .map(step -> requireNonNullElse(step.getPropertyName(), String.valueOf(step.getIndex())))
                    .collect(Collectors.joining("."));
            throw BackendErrors.badReply("does not match the contract" + (field.isEmpty() ? "" : " at " + field));
        }
    }

    @SuppressWarnings("unchecked") // The reader builds elements of the type that it is given.
    private <T> Flux<T> readEvents(Flux<byte[]> bytes, ParameterizedTypeReference<T> type) {
        var message = new ReactiveHttpInputMessage() {
            @Override
            public Flux<DataBuffer> getBody() {
                return bytes.map(DefaultDataBufferFactory.sharedInstance::wrap);
            }

            @Override
            public HttpHeaders getHeaders() {
                return HttpHeaders.EMPTY;
            }
        };
        return (Flux<T>) events.read(ResolvableType.forType(type), message, Map.of())
                .onErrorMap(
                        DataBufferLimitException.class, tooLong -> BackendErrors.badReply("held an event over 16 MB"));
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
