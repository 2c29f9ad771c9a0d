package dev.chartermcp.mcp.http;

import dev.chartermcp.common.budget.Account;
import dev.chartermcp.common.budget.MeteredBytes;
import dev.chartermcp.common.budget.NoRoomException;
import dev.chartermcp.mcp.JsonRpcException;
import dev.chartermcp.mcp.rpc.Payloads;
import io.netty.buffer.ByteBuf;
import io.netty.handler.codec.http.HttpHeaderNames;
import java.time.Duration;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import reactor.core.publisher.Mono;
import reactor.netty.Connection;
import reactor.netty.http.server.HttpServerRequest;

/** Gathers a request's body, and refuses it as soon as it is too large or too slow, or finds no room. */
final class Upload {
    /** What must arrive in each period, unless the body ends. A trickle would hold a connection as well as silence. */
    private static final int MIN_BYTES_PER_PERIOD = 64 * 1024;

    private final MeteredBytes body;
    private int sizeAtLastCheck;

    private Upload(MeteredBytes body) {
        this.body = body;
    }

    /** Fails with a {@link JsonRpcException} or a {@link NoRoomException}. */
    static Mono<byte[]> read(HttpServerRequest request, Duration period, Account account) {
        return Mono.defer(() -> {
            // Netty has already refused a length that is not a number.
            long announced = Long.parseLong(request.requestHeaders().get(HttpHeaderNames.CONTENT_LENGTH, "0"));
            if (announced > Payloads.MAX_BYTES) {
                throw Payloads.tooLarge();
            }
            var upload = new Upload(new MeteredBytes(account, (int) announced));
            return request.receive()
                    .onErrorMap(dropped -> JsonRpcException.invalidRequest("The request's body was cut off."))
                    .doOnNext(upload::add)
                    .then(Mono.fromSupplier(upload.body::take))
                    .or(upload.tooSlow(((Connection) request).channel().eventLoop(), period))
                    // The connection refers to all this for as long as the request lasts.
                    .doOnError(refused -> upload.body.clear());
        });
    }

    private void add(ByteBuf chunk) {
        if (chunk.readableBytes() > Payloads.MAX_BYTES - body.size()) {
            throw Payloads.tooLarge();
        }
        body.add(chunk.nioBuffer());
    }

    private Mono<byte[]> tooSlow(ScheduledExecutorService eventLoop, Duration period) {
        return Mono.create(outcome -> {
            Runnable check = () -> {
                if (body.size() - sizeAtLastCheck < MIN_BYTES_PER_PERIOD) {
                    outcome.error(new JsonRpcException(408, JsonRpcException.INVALID_REQUEST, "The request's body arrived too slowly."));
                }
                sizeAtLastCheck = body.size();
            };
            ScheduledFuture<?> checks = eventLoop.scheduleWithFixedDelay(
                    check, period.toMillis(), period.toMillis(), TimeUnit.MILLISECONDS);
            outcome.onDispose(() -> checks.cancel(false));
        });
    }
}
