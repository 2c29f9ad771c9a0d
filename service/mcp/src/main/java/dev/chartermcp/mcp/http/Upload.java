package dev.chartermcp.mcp.http;

import dev.chartermcp.common.HeapBudget;
import dev.chartermcp.mcp.Refusal;
import dev.chartermcp.mcp.rpc.Payloads;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.util.concurrent.ScheduledFuture;
import java.io.ByteArrayOutputStream;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import reactor.core.publisher.BaseSubscriber;
import reactor.core.publisher.Mono;
import reactor.core.publisher.MonoSink;
import reactor.netty.http.server.HttpServerRequest;

/** Gathers a request's body, and refuses it as soon as it is too large or too slow, or finds no room. */
final class Upload extends BaseSubscriber<ByteBuf> {
    /** What must arrive in each period, unless the body ends. A trickle would hold a connection as well as silence. */
    private static final int MIN_BYTES_PER_PERIOD = 64 * 1024;

    private final MonoSink<byte[]> result;
    private final HeapBudget.Claim claim;
    private ByteArrayOutputStream body = new ByteArrayOutputStream(0);
    private int sizeAtLastCheck;
    private boolean refused;

    private Upload(MonoSink<byte[]> result, HeapBudget.Claim claim) {
        this.result = result;
        this.claim = claim;
    }

    static Mono<byte[]> read(HttpServerRequest request, Duration period, HeapBudget.Claim claim) {
        return Mono.create(result -> request.withConnection(connection -> {
            Upload upload = new Upload(result, claim);
            ScheduledFuture<?> watch = connection
                    .channel()
                    .eventLoop()
                    .scheduleWithFixedDelay(
                            upload::checkPace, period.toMillis(), period.toMillis(), TimeUnit.MILLISECONDS);
            result.onCancel(upload).onDispose(() -> watch.cancel(false));
            // Netty has already refused a length that is not a number.
            if (Long.parseLong(request.requestHeaders().get(HttpHeaderNames.CONTENT_LENGTH, "0"))
                    > Payloads.MAX_BYTES) {
                upload.refuse(Payloads.tooLarge());
            }
            request.receive().subscribe(upload);
        }));
    }

    static Refusal noRoom() {
        return new Refusal(
                503,
                503,
                "The server is busy with other large messages. Nothing was done; send this one again shortly.",
                Map.of("Retry-After", "2"));
    }

    /** After a refusal the rest is read and dropped: many clients look for an answer only once they have sent all. */
    @Override
    protected void hookOnNext(ByteBuf chunk) {
        if (refused) {
            return;
        }
        if (chunk.readableBytes() > Payloads.MAX_BYTES - body.size()) {
            refuse(Payloads.tooLarge());
        } else if (!claim.tryAddBytes(chunk.readableBytes())) {
            refuse(noRoom());
        } else {
            body.writeBytes(ByteBufUtil.getBytes(chunk));
        }
    }

    @Override
    protected void hookOnComplete() {
        if (!refused) {
            byte[] whole = body.toByteArray();
            forgetBody();
            result.success(whole);
        }
    }

    @Override
    protected void hookOnError(Throwable failure) {
        refuse(Refusal.invalidRequest("The request's body was cut off."));
    }

    private void checkPace() {
        if (body.size() - sizeAtLastCheck < MIN_BYTES_PER_PERIOD) {
            refuse(new Refusal(408, Refusal.INVALID_REQUEST, "The request's body arrived too slowly."));
        }
        sizeAtLastCheck = body.size();
    }

    private void refuse(Refusal refusal) {
        if (!refused) {
            refused = true;
            forgetBody();
            result.error(refusal);
        }
    }

    /** The connection holds this subscriber for as long as the request lasts. */
    private void forgetBody() {
        body = new ByteArrayOutputStream(0);
    }
}
