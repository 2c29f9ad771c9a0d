package dev.chartermcp.core.backend;

import static java.util.Objects.requireNonNull;

import dev.chartermcp.common.budget.Account;
import dev.chartermcp.spi.contract.MediaTypes;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpResponse;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.FluxSink;

/** Passes on an event stream's bytes as fast as they are taken. Any other reply goes to {@code otherwise}. */
final class StreamBody implements ReplyReceiver {
    private final FluxSink<byte[]> sink;
    private final Account account;
    private final ReplyBody otherwise;
    private @Nullable Exchange exchange;
    private boolean isStream;

    StreamBody(FluxSink<byte[]> sink, Account account, ReplyBody otherwise) {
        this.sink = sink;
        this.account = account;
        this.otherwise = otherwise;
    }

    /** Starts the exchange whose receiver this is. */
    void read(Exchange prepared) {
        exchange = prepared;
        sink.onRequest(more -> keepPace()).onCancel(prepared.start(null));
    }

    @Override
    public void head(HttpResponse head) {
        otherwise.head(head);
        isStream = head.status().code() == 200
                && MediaTypes.essenceOf(head.headers().get(HttpHeaderNames.CONTENT_TYPE, ""))
                        .equals(MediaTypes.EVENT_STREAM);
    }

    @Override
    public void data(ByteBuf chunk) {
        if (isStream) {
            account.chargeText(chunk.readableBytes());
            sink.next(ByteBufUtil.getBytes(chunk));
            keepPace();
        } else {
            otherwise.data(chunk);
        }
    }

    @Override
    public void end() {
        if (isStream) {
            sink.complete();
        } else {
            otherwise.end();
        }
    }

    @Override
    public void fail(Throwable failure) {
        sink.error(failure);
    }

    private void keepPace() {
        requireNonNull(exchange).readWhile(() -> sink.requestedFromDownstream() > 0);
    }
}
