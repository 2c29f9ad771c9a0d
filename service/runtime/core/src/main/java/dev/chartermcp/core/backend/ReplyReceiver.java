package dev.chartermcp.core.backend;

import io.netty.buffer.ByteBuf;
import io.netty.handler.codec.http.HttpResponse;

/**
 * Hears one reply, on its connection's event loop. The last call is {@link #end} or {@link #fail}, unless the exchange is
 * cancelled. What {@link #head} or {@link #data} throws ends the exchange, and is passed to {@link #fail}.
 */
interface ReplyReceiver {
    void head(HttpResponse head);

    /** {@code chunk} is valid only during the call. */
    void data(ByteBuf chunk);

    void end();

    void fail(Throwable failure);
}
