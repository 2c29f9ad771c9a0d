package dev.chartermcp.server.backend;

import static java.util.Objects.requireNonNull;

import dev.chartermcp.common.HeapBudget;
import dev.chartermcp.server.limits.Alarm;
import io.netty.buffer.ByteBuf;
import java.time.Duration;
import java.util.concurrent.TimeoutException;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.BaseSubscriber;
import reactor.core.publisher.MonoSink;
import reactor.netty.http.client.HttpClient;

/** One try at a request, which ends in its whole reply, a failure or a timeout. */
final class Attempt extends BaseSubscriber<ByteBuf> {
    private final MonoSink<BackendReply> outcome;
    private final ObjLongConsumer<String> meter;
    private final HeapBudget.Claim claim;
    private final long began = System.nanoTime();
    private @Nullable ReplyBody body;

    /** {@code meter} hears how it went, and after how many nanoseconds. */
    Attempt(MonoSink<BackendReply> outcome, ObjLongConsumer<String> meter, HeapBudget.Claim claim) {
        this.outcome = outcome;
        this.meter = meter;
        this.claim = claim;
    }

    void start(HttpClient.ResponseReceiver<?> request, Duration timeout) {
        var alarm = new Alarm(timeout, () -> {
            cancel();
            hookOnError(new TimeoutException());
        });
        outcome.onCancel(this).onDispose(() -> {
            alarm.cancel();
            claim.release();
        });
        request.response((head, chunks) -> {
                    body = new ReplyBody(head, claim);
                    return chunks;
                })
                .subscribe(this);
    }

    @Override
    protected void hookOnNext(ByteBuf chunk) {
        requireNonNull(body).add(chunk);
    }

    @Override
    protected void hookOnComplete() {
        BackendReply reply = requireNonNull(body).toReply();
        body = null;
        meter.accept(reply.status() / 100 + "xx", System.nanoTime() - began);
        outcome.success(reply);
    }

    @Override
    protected void hookOnError(Throwable failure) {
        meter.accept("failed", System.nanoTime() - began);
        outcome.error(failure);
    }
}
