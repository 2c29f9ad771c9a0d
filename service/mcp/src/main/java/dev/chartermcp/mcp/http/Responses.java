package dev.chartermcp.mcp.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chartermcp.common.Json;
import dev.chartermcp.mcp.Refusal;
import dev.chartermcp.mcp.rpc.Outgoing;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufOutputStream;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import java.io.OutputStream;
import java.time.Duration;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.netty.http.server.HttpServerResponse;

/** Writes messages as JSON bodies or as server-sent events. */
final class Responses {
    private static final Duration LINGER = Duration.ofSeconds(2);

    private Responses() {}

    static Mono<Void> json(HttpServerResponse response, Outgoing message) {
        return jsonHead(response, message)
                .send(Mono.fromSupplier(() -> encode(response, message)))
                .then();
    }

    /**
     * Answers at once but closes a moment later. Closing under a client that is still sending resets the connection, and
     * the answer is lost with it.
     */
    static Mono<Void> jsonThenClose(HttpServerResponse response, Outgoing message) {
        byte[] body = Json.MAPPER.writeValueAsBytes(message.json());
        return jsonHead(response, message)
                .header(HttpHeaderNames.CONNECTION, HttpHeaderValues.CLOSE)
                .header(HttpHeaderNames.CONTENT_LENGTH, Integer.toString(body.length))
                .sendByteArray(Flux.just(body).concatWith(Mono.delay(LINGER).then(Mono.empty())))
                .then();
    }

    static Mono<Void> accepted(HttpServerResponse response) {
        return response.status(202).send();
    }

    static Mono<Void> events(HttpServerResponse response, Flux<String> events) {
        return response.header(HttpHeaderNames.CONTENT_TYPE, HttpHeaderValues.TEXT_EVENT_STREAM)
                .header(HttpHeaderNames.CACHE_CONTROL, "no-cache, no-transform")
                .header("X-Accel-Buffering", "no")
                .sendString(events, UTF_8)
                .then();
    }

    static String event(Outgoing message) {
        return "event: message\ndata: " + new String(Json.MAPPER.writeValueAsBytes(message.json()), UTF_8) + "\n\n";
    }

    private static HttpServerResponse jsonHead(HttpServerResponse response, Outgoing message) {
        Refusal refusal = message.refusal();
        if (refusal != null) {
            response.status(refusal.status());
            refusal.headers().forEach(response::header);
        }
        return response.header(HttpHeaderNames.CONTENT_TYPE, HttpHeaderValues.APPLICATION_JSON);
    }

    private static ByteBuf encode(HttpServerResponse response, Outgoing message) {
        ByteBuf buffer = response.alloc().buffer();
        try {
            Json.MAPPER.writeValue((OutputStream) new ByteBufOutputStream(buffer), message.json());
            return buffer;
        } catch (RuntimeException failure) {
            buffer.release();
            throw failure;
        }
    }
}
