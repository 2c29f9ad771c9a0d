package dev.chartermcp.mcp.http;

import dev.chartermcp.common.budget.Account;
import dev.chartermcp.common.budget.MeteredBytes;
import dev.chartermcp.common.budget.NoRoomException;
import dev.chartermcp.common.net.Timeouts;
import dev.chartermcp.mcp.JsonRpcException;
import dev.chartermcp.mcp.rpc.Payloads;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.springframework.core.io.buffer.DataBuffer;
import org.springframework.core.io.buffer.DataBufferUtils;
import org.springframework.http.server.reactive.ServerHttpRequest;
import reactor.core.Disposable;
import reactor.core.publisher.BaseSubscriber;
import reactor.core.publisher.Mono;
import reactor.core.publisher.MonoSink;

/** Gathers a request's body, and refuses it as soon as it is too large or too slow, or finds no room. */
final class Upload extends BaseSubscriber<DataBuffer> {
    /** What must arrive in each period, unless the body ends. A trickle would hold a connection as well as silence. */
    private static final int MIN_BYTES_PER_PERIOD = 64 * 1024;

    private final MeteredBytes body;
    private final MonoSink<byte[]> outcome;
    private Disposable nextCheck = () -> {};
    private boolean ended;

    private Upload(MeteredBytes body, MonoSink<byte[]> outcome) {
        this.body = body;
        this.outcome = outcome;
    }

    /** Fails with a {@link JsonRpcException} or a {@link NoRoomException}. */
    static Mono<byte[]> read(ServerHttpRequest request, Duration period, Account account) {
        return Mono.create(outcome -> {
            // Netty has already refused a length that is not a number.
            long announced = Math.max(0, request.getHeaders().getContentLength());
            if (announced > Payloads.MAX_BYTES) {
                throw Payloads.tooLarge();
            }
            var upload = new Upload(new MeteredBytes(account, (int) announced), outcome);
            upload.checkAfter(period);
            outcome.onCancel(upload::abandon);
            request.getBody().subscribe(upload);
        });
    }

    @Override
    protected void hookOnNext(DataBuffer chunk) {
        try {
            add(chunk);
        } catch (JsonRpcException | NoRoomException refusal) {
            refuse(refusal);
        } finally {
            DataBufferUtils.release(chunk);
        }
    }

    @Override
    protected void hookOnComplete() {
        byte[] whole = end();
        if (whole != null) {
            outcome.success(whole);
        }
    }

    @Override
    protected void hookOnError(Throwable dropped) {
        refuse(JsonRpcException.invalidRequest("The request's body was cut off."));
    }

    private synchronized void add(DataBuffer chunk) {
        if (chunk.readableByteCount() > Payloads.MAX_BYTES - body.size()) {
            throw Payloads.tooLarge();
        }
        try (DataBuffer.ByteBufferIterator parts = chunk.readableByteBuffers()) {
            while (!ended && parts.hasNext()) {
                body.add(parts.next());
            }
        }
    }

    private synchronized void checkAfter(Duration period) {
        int before = body.size();
        nextCheck = Timeouts.after(period, () -> {
            if (!keepsPace(before, period)) {
                refuse(new JsonRpcException(
                        408, JsonRpcException.INVALID_REQUEST, "The request's body arrived too slowly."));
            }
        });
    }

    private synchronized boolean keepsPace(int sizeBefore, Duration period) {
        boolean enough = !ended && body.size() - sizeBefore >= MIN_BYTES_PER_PERIOD;
        if (enough) {
            checkAfter(period);
        }
        return enough;
    }

    private void refuse(RuntimeException refusal) {
        if (abandon()) {
            outcome.error(refusal);
        }
    }

    /** Whether it was still under way. The connection refers to all this for as long as the request lasts. */
    private boolean abandon() {
        dispose();
        synchronized (this) {
            body.clear();
            return end() != null;
        }
    }

    /** The body, the first time. */
    private synchronized byte @Nullable [] end() {
        nextCheck.dispose();
        boolean first = !ended;
        ended = true;
        return first ? body.take() : null;
    }
}
