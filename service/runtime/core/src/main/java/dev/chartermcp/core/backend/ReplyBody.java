package dev.chartermcp.core.backend;

import dev.chartermcp.common.budget.Account;
import dev.chartermcp.common.budget.MeteredBytes;
import dev.chartermcp.common.budget.NoRoomException;
import dev.chartermcp.spi.ToolException;
import io.netty.buffer.ByteBuf;
import io.netty.handler.codec.http.HttpHeaderNames;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.netty.http.client.HttpClientResponse;

/** Gathers a reply's body, up to the limit and while its account has room. */
final class ReplyBody {
    static final int MAX_BYTES = 16 * 1024 * 1024;

    private final HttpClientResponse head;
    private final Account account;
    private @Nullable MeteredBytes bytes;

    private ReplyBody(HttpClientResponse head, Account account) {
        this.head = head;
        this.account = account;
    }

    /** Fails with a {@link ToolException} or a {@link NoRoomException}. */
    static Mono<BackendReply> gather(HttpClientResponse head, Flux<ByteBuf> chunks, Account account) {
        return chunks.collect(() -> new ReplyBody(head, account), ReplyBody::add)
                .map(ReplyBody::toReply);
    }

    private void add(ByteBuf chunk) {
        if (bytes == null) {
            // Not before the first chunk, since the reply to a HEAD announces a body that never comes.
            long announced = Long.parseLong(head.responseHeaders().get(HttpHeaderNames.CONTENT_LENGTH, "0"));
            bytes = new MeteredBytes(account, withinLimit(announced));
        }
        withinLimit((long) bytes.size() + chunk.readableBytes());
        bytes.add(chunk.nioBuffer());
    }

    private static int withinLimit(long size) {
        if (size > MAX_BYTES) {
            throw BackendErrors.tooLarge("is over the limit of 16 MB");
        }
        return (int) size;
    }

    private BackendReply toReply() {
        return new BackendReply(
                head.status().code(), head.responseHeaders(), bytes == null ? new byte[0] : bytes.take(), account);
    }
}
