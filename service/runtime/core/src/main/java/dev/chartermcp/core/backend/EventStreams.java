package dev.chartermcp.core.backend;

import static java.util.Objects.requireNonNull;

import dev.chartermcp.common.Json;
import dev.chartermcp.common.budget.Account;
import dev.chartermcp.common.budget.MeteredJson;
import dev.chartermcp.common.budget.NoRoomException;
import dev.chartermcp.spi.BackendException;
import java.util.Map;
import org.springframework.core.ParameterizedTypeReference;
import org.springframework.core.ResolvableType;
import org.springframework.core.io.buffer.DataBuffer;
import org.springframework.core.io.buffer.DataBufferLimitException;
import org.springframework.core.io.buffer.DefaultDataBufferFactory;
import org.springframework.http.HttpHeaders;
import org.springframework.http.ReactiveHttpInputMessage;
import org.springframework.http.codec.ServerSentEvent;
import org.springframework.http.codec.ServerSentEventHttpMessageReader;
import org.springframework.http.codec.json.JacksonJsonDecoder;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import tools.jackson.core.JacksonException;

/** Reads a backend's server-sent events. A large one is charged for its tree, and handed on off the event loop. */
final class EventStreams {
    private static final ServerSentEventHttpMessageReader READER =
            new ServerSentEventHttpMessageReader(new JacksonJsonDecoder(Json.MAPPER));

    static {
        READER.setMaxInMemorySize(ReplyBody.MAX_BYTES);
    }

    private EventStreams() {}

    @SuppressWarnings("unchecked") // The reader builds elements of the type that it is given.
    static <T> Flux<T> read(Flux<byte[]> bytes, ParameterizedTypeReference<T> type, Account account) {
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
        return (Flux<T>) READER.read(ResolvableType.forType(type), message, Map.of())
                .onErrorMap(
                        DataBufferLimitException.class,
                        tooLong -> BackendException.badReply("held an event over 16 MB"))
                .concatMap(event -> charged(event, account));
    }

    private static Mono<Object> charged(Object event, Account account) {
        Object data = event instanceof ServerSentEvent<?> frame ? frame.data() : event;
        return data instanceof String text && text.length() >= Account.LARGE_BYTES
                ? Mono.just(event).publishOn(account.worker()).doOnNext(large -> charge(text, account))
                : Mono.just(event);
    }

    private static void charge(String data, Account account) {
        try {
            new MeteredJson(BackendReply.LIMITS, account).charge(data);
        } catch (MeteredJson.LimitException overLimit) {
            throw BackendErrors.tooLarge(requireNonNull(overLimit.getMessage()));
        } catch (NoRoomException noRoom) {
            throw BackendErrors.noRoom(noRoom);
        } catch (JacksonException plainText) {
            // No tree will be built of it.
        }
    }
}
