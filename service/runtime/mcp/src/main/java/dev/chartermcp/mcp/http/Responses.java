package dev.chartermcp.mcp.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chartermcp.common.Json;
import dev.chartermcp.common.budget.Account;
import dev.chartermcp.mcp.JsonRpcException;
import dev.chartermcp.mcp.rpc.Outgoing;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufOutputStream;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import java.io.OutputStream;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.netty.http.server.HttpServerResponse;

/** Writes messages as JSON bodies or as server-sent events. What is written stays on the account until it is sent. */
final class Responses {
    private Responses() {}

    static Mono<Void> json(HttpServerResponse response, Outgoing message, Account account) {
        JsonRpcException refusal = message.refusal();
        if (refusal != null) {
            response.status(refusal.status());
            refusal.headers().forEach(response::header);
            if (refusal.status() == 408) {
                response.header(HttpHeaderNames.CONNECTION, HttpHeaderValues.CLOSE);
            }
        }
        return response.header(HttpHeaderNames.CONTENT_TYPE, HttpHeaderValues.APPLICATION_JSON)
                .send(Mono.fromSupplier(() -> encode(response, message, account)))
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

    static String event(Outgoing message, Account account) {
        byte[] json = Json.MAPPER.writeValueAsBytes(message.json());
        account.chargeAnyway(copiesOf(json.length));
        return "event: message\ndata: " + new String(json, UTF_8) + "\n\n";
    }

    private static ByteBuf encode(HttpServerResponse response, Outgoing message, Account account) {
        ByteBuf buffer = response.alloc().buffer();
        try {
            Json.MAPPER.writeValue((OutputStream) new ByteBufOutputStream(buffer), message.json());
        } catch (RuntimeException failure) {
            buffer.release();
            throw failure;
        }
        account.chargeAnyway(copiesOf(buffer.readableBytes()));
        return buffer;
    }

    /** The message, and a buffer that has grown by doubling. */
    private static long copiesOf(int bytes) {
        return 3L * bytes;
    }
}
