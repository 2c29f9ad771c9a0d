package dev.chartermcp.mcp.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chartermcp.common.Json;
import dev.chartermcp.common.budget.Account;
import dev.chartermcp.mcp.JsonRpcException;
import dev.chartermcp.mcp.rpc.Outgoing;
import org.springframework.core.io.buffer.DataBuffer;
import org.springframework.core.io.buffer.DataBufferUtils;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.server.reactive.ServerHttpResponse;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Writes messages as JSON bodies or as server-sent events. What is written stays on the account until it is sent. */
final class Responses {
    private static final int USUAL_BYTES = 4096;

    private Responses() {}

    static Mono<Void> json(ServerHttpResponse response, Outgoing message, Account account) {
        HttpHeaders headers = response.getHeaders();
        JsonRpcException refusal = message.refusal();
        if (refusal != null) {
            response.setRawStatusCode(refusal.status());
            refusal.headers().forEach(headers::set);
            if (refusal.status() == 408) {
                headers.setConnection("close");
            }
        }
        headers.set(HttpHeaders.CONTENT_TYPE, MediaType.APPLICATION_JSON_VALUE);
        return response.writeWith(Mono.fromSupplier(() -> encode(response, message, account)));
    }

    static Mono<Void> accepted(ServerHttpResponse response) {
        response.setStatusCode(HttpStatus.ACCEPTED);
        return response.setComplete();
    }

    /** Reactor Netty sends what it has whenever it must wait for more, so no event needs a flush of its own. */
    static Mono<Void> events(ServerHttpResponse response, Flux<String> events) {
        HttpHeaders headers = response.getHeaders();
        headers.setContentType(MediaType.TEXT_EVENT_STREAM);
        headers.setCacheControl("no-cache, no-transform");
        headers.set("X-Accel-Buffering", "no");
        return response.writeWith(events.map(event -> response.bufferFactory().wrap(event.getBytes(UTF_8))));
    }

    static String event(Outgoing message, Account account) {
        byte[] json = Json.MAPPER.writeValueAsBytes(message.json());
        account.chargeAnyway(copiesOf(json.length));
        return "event: message\ndata: " + new String(json, UTF_8) + "\n\n";
    }

    private static DataBuffer encode(ServerHttpResponse response, Outgoing message, Account account) {
        DataBuffer buffer = response.bufferFactory().allocateBuffer(USUAL_BYTES);
        try {
            Json.MAPPER.writeValue(buffer.asOutputStream(), message.json());
        } catch (RuntimeException failure) {
            DataBufferUtils.release(buffer);
            throw failure;
        }
        account.chargeAnyway(copiesOf(buffer.readableByteCount()));
        return buffer;
    }

    /** The message, and a buffer that has grown by doubling. */
    private static long copiesOf(int bytes) {
        return 3L * bytes;
    }
}
