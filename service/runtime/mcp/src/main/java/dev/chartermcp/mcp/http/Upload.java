package dev.chartermcp.mcp.http;

import dev.chartermcp.common.budget.Account;
import dev.chartermcp.common.budget.MeteredBytes;
import dev.chartermcp.common.budget.NoRoomException;
import dev.chartermcp.common.net.Timeouts;
import dev.chartermcp.mcp.JsonRpcException;
import dev.chartermcp.mcp.rpc.Payloads;
import java.time.Duration;
import org.springframework.core.io.buffer.DataBuffer;
import org.springframework.core.io.buffer.DataBufferUtils;
import org.springframework.http.server.reactive.ServerHttpRequest;
import reactor.core.publisher.Mono;

/** Gathers a request's body, and refuses it as soon as it is too large or too slow, or finds no room. */
final class Upload {
    /** What must arrive in each period, unless the body ends. A trickle would hold a connection as well as silence. */
    private static final int MIN_BYTES_PER_PERIOD = 64 * 1024;

    private final MeteredBytes body;

    private Upload(MeteredBytes body) {
        this.body = body;
    }

    /** Fails with a {@link JsonRpcException} or a {@link NoRoomException}. */
    static Mono<byte[]> read(ServerHttpRequest request, Duration period, Account account) {
        return Mono.defer(() -> {
            // Netty has already refused a length that is not a number.
            long announced = Math.max(0, request.getHeaders().getContentLength());
            if (announced > Payloads.MAX_BYTES) {
                throw Payloads.tooLarge();
            }
            var upload = new Upload(new MeteredBytes(account, (int) announced));
            return request.getBody()
                    .onErrorMap(dropped -> JsonRpcException.invalidRequest("The request's body was cut off."))
                    .doOnNext(upload::add)
                    .then(Mono.fromSupplier(upload::take))
                    .or(upload.tooSlow(period, 0))
                    // The connection refers to all this for as long as the request lasts.
                    .doOnError(refused -> upload.clear());
        });
    }

    private synchronized void add(DataBuffer chunk) {
        try (DataBuffer.ByteBufferIterator parts = chunk.readableByteBuffers()) {
            if (chunk.readableByteCount() > Payloads.MAX_BYTES - body.size()) {
                throw Payloads.tooLarge();
            }
            parts.forEachRemaining(body::add);
        } finally {
            DataBufferUtils.release(chunk);
        }
    }

    private Mono<byte[]> tooSlow(Duration period, int sizeBefore) {
        return Timeouts.after(period).then(Mono.defer(() -> {
            int size = size();
            return size - sizeBefore < MIN_BYTES_PER_PERIOD
                    ? Mono.error(new JsonRpcException(
                            408, JsonRpcException.INVALID_REQUEST, "The request's body arrived too slowly."))
                    : tooSlow(period, size);
        }));
    }

    private synchronized int size() {
        return body.size();
    }

    private synchronized byte[] take() {
        return body.take();
    }

    private synchronized void clear() {
        body.clear();
    }
}
