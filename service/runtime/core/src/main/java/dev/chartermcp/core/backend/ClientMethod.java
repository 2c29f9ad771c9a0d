package dev.chartermcp.core.backend;

import dev.chartermcp.common.budget.Account;
import dev.chartermcp.spi.contract.Binding.Place;
import dev.chartermcp.spi.contract.Operation;
import java.lang.reflect.Method;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.reactivestreams.Publisher;
import org.springframework.core.ParameterizedTypeReference;
import org.springframework.core.ResolvableType;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import tools.jackson.databind.node.StringNode;

/** One method of a generated client, run on a {@link Backend} so that it shares its credentials, limits and errors. */
final class ClientMethod {
    private final Backend backend;
    private final RequestWriter writer;
    private final SafeReads safeReads;
    private final List<ClientParameter> parameters;
    private final boolean givesEvents;
    private final boolean givesEntity;
    private final ResolvableType element;
    private final ClientReply body;

    ClientMethod(Backend backend, Method method, Operation operation, SafeReads safeReads) {
        this.backend = backend;
        this.safeReads = safeReads;
        writer = new RequestWriter(operation);
        parameters = Stream.of(method.getParameters())
                .map(parameter -> ClientParameter.of(parameter, operation))
                .toList();
        element = ResolvableType.forMethodReturnType(method).getGeneric();
        givesEvents = method.getReturnType() == Flux.class;
        givesEntity = element.toClass() == ResponseEntity.class;
        body = new ClientReply(operation, givesEntity ? element.getGeneric() : element);
    }

    /** Each subscription sends a request. */
    Publisher<?> call(@Nullable Object[] arguments, Sender sender) {
        if (givesEvents) {
            return events(arguments, sender);
        }
        Mono<BackendReply> reply = Mono.defer(
                () -> backend.call(draft(arguments).finish(safeReads.include(sender), sender.account()), sender));
        return givesEntity ? reply.map(this::entityOf) : reply.mapNotNull(body::read);
    }

    private Flux<?> events(@Nullable Object[] arguments, Sender sender) {
        return Flux.using(
                sender.account()::part,
                account -> {
                    BackendRequest request = draft(arguments)
                            .put(
                                    Place.HEADER,
                                    HttpHeaders.ACCEPT,
                                    StringNode.valueOf(MediaType.TEXT_EVENT_STREAM_VALUE))
                            .finish(safeReads.include(sender), account);
                    return EventStreams.read(
                            backend.stream(request, sender, account),
                            ParameterizedTypeReference.forType(element.getType()),
                            account);
                },
                Account::close);
    }

    private RequestWriter.Draft draft(@Nullable Object[] arguments) {
        RequestWriter.Draft draft = writer.draft();
        for (int i = 0; i < arguments.length; i++) {
            parameters.get(i).put(arguments[i], draft);
        }
        return draft;
    }

    private ResponseEntity<?> entityOf(BackendReply reply) {
        var headers = new HttpHeaders();
        reply.headers().forEach(header -> headers.add(header.getKey(), header.getValue()));
        return ResponseEntity.status(reply.status()).headers(headers).body(body.read(reply));
    }
}
