package dev.chartermcp.core.backend;

import static java.util.Objects.requireNonNull;

import dev.chartermcp.common.budget.Account;
import dev.chartermcp.common.budget.MeteredBytes;
import dev.chartermcp.common.budget.NoRoomException;
import dev.chartermcp.spi.ToolException;
import io.netty.buffer.ByteBuf;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpUtil;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** Gathers a whole reply, up to the limit and while its account has room. */
final class ReplyBody implements ReplyReceiver {
    static final int MAX_BYTES = 16 * 1024 * 1024;

    private final Account account;
    private final IntConsumer onStatus;
    private final Consumer<BackendReply> onReply;
    private final Consumer<Throwable> onFailure;
    private @Nullable HttpResponse head;
    private @Nullable MeteredBytes bytes;

    /** {@code onFailure} hears of a {@link ToolException}, a {@link NoRoomException} or the connection's own failure. */
    ReplyBody(Account account, IntConsumer onStatus, Consumer<BackendReply> onReply, Consumer<Throwable> onFailure) {
        this.account = account;
        this.onStatus = onStatus;
        this.onReply = onReply;
        this.onFailure = onFailure;
    }

    @Override
    public void head(HttpResponse heard) {
        head = heard;
        onStatus.accept(heard.status().code());
    }

    @Override
    public void data(ByteBuf chunk) {
        if (bytes == null) {
            // Not before the first chunk, since the reply to a HEAD announces a body that never comes.
            bytes = new MeteredBytes(account, withinLimit(HttpUtil.getContentLength(requireNonNull(head), 0L)));
        }
        withinLimit((long) bytes.size() + chunk.readableBytes());
        bytes.add(chunk.nioBuffer());
    }

    @Override
    public void end() {
        HttpResponse heard = requireNonNull(head);
        onReply.accept(new BackendReply(
                heard.status().code(), heard.headers(), bytes == null ? new byte[0] : bytes.take(), account));
    }

    @Override
    public void fail(Throwable failure) {
        onFailure.accept(failure);
    }

    static ToolException overTheLimit() {
        return BackendErrors.tooLarge("is over the limit of 16 MB");
    }

    private static int withinLimit(long size) {
        if (size > MAX_BYTES) {
            throw overTheLimit();
        }
        return (int) size;
    }
}
