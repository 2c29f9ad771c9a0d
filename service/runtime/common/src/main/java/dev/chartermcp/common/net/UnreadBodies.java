package dev.chartermcp.common.net;

import io.netty.channel.ChannelDuplexHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPromise;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.LastHttpContent;
import io.netty.util.ReferenceCountUtil;
import io.netty.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import reactor.netty.NettyPipeline;
import reactor.netty.http.server.HttpServer;

/**
 * Lets an answer that comes before the end of its request reach the client. Closing under a client that is still sending
 * resets the connection, and the answer is lost with it; and many clients look for one only once they have sent all. So
 * the rest of the body is read and dropped, slowly enough to cost others nothing, and the connection is closed after it.
 */
public final class UnreadBodies extends ChannelDuplexHandler {
    /** Reactor Netty drops a rest of this size by itself, and the connection serves on. */
    private static final int SMALL_BYTES = 64 * 1024;

    /** One read takes up to 64 KB. */
    private static final int MILLIS_BETWEEN_READS = 2;

    private static final long MOST_SILENCE = TimeUnit.SECONDS.toNanos(5);
    private static final long MOST_TIME = TimeUnit.SECONDS.toNanos(30);

    private @Nullable HttpRequest unfinished;
    private @Nullable Future<?> draining;
    private boolean answered;
    private long lastHeard;

    private UnreadBodies() {}

    /** {@code server} with this handler on each connection. */
    public static HttpServer on(HttpServer server) {
        return server.doOnChannelInit((observer, channel, address) ->
                channel.pipeline().addAfter(NettyPipeline.HttpCodec, null, new UnreadBodies()));
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        if (message instanceof HttpRequest request && draining == null) {
            unfinished = request;
        }
        if (message instanceof LastHttpContent last && last.decoderResult().isSuccess()) {
            unfinished = null;
        }
        if (draining == null) {
            context.fireChannelRead(message);
        } else {
            lastHeard = System.nanoTime();
            ReferenceCountUtil.release(message);
        }
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // It is the promise that was passed in.
    public void write(ChannelHandlerContext context, Object message, ChannelPromise promise) {
        if (message instanceof HttpResponse response && leavesBodyUnread(response)) {
            HttpUtil.setKeepAlive(response, false);
            drain(context);
        } else if (message instanceof HttpResponse response && response.status().code() == 413) {
            // A reader that gives up on the last chunk has the connection closed, and the client must not reuse it.
            HttpUtil.setKeepAlive(response, false);
        }
        if (draining != null && message instanceof LastHttpContent) {
            context.write(message, promise.unvoid()).addListener(written -> answered = true);
        } else {
            context.write(message, promise);
        }
    }

    @Override
    public void read(ChannelHandlerContext context) {
        if (draining == null) {
            context.read();
        }
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // It is the promise that was passed in.
    public void close(ChannelHandlerContext context, ChannelPromise promise) {
        if (draining == null) {
            context.close(promise);
        } else {
            answered = true;
            context.channel().closeFuture().addListener(closed -> promise.trySuccess());
        }
    }

    /** A success may be streamed while its body is still being read. */
    private boolean leavesBodyUnread(HttpResponse response) {
        HttpRequest request = unfinished;
        if (request == null || draining != null || response.status().code() < 300) {
            return false;
        }
        return request.decoderResult().isFailure()
                || HttpUtil.isTransferEncodingChunked(request)
                || HttpUtil.is100ContinueExpected(request)
                || HttpUtil.getContentLength(request, 0L) > (HttpUtil.isKeepAlive(response) ? SMALL_BYTES : 0);
    }

    private void drain(ChannelHandlerContext context) {
        long began = System.nanoTime();
        lastHeard = began;
        context.channel().config().setAutoRead(false);
        Future<?> reads = context.executor()
                .scheduleWithFixedDelay(
                        () -> readOrClose(context, began), 0, MILLIS_BETWEEN_READS, TimeUnit.MILLISECONDS);
        context.channel().closeFuture().addListener(closed -> reads.cancel(false));
        draining = reads;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Nothing is left to do if closing fails.
    private void readOrClose(ChannelHandlerContext context, long began) {
        long now = System.nanoTime();
        if ((answered && (unfinished == null || now - lastHeard > MOST_SILENCE)) || now - began > MOST_TIME) {
            context.close();
        } else {
            // Reactor Netty turns it on again when it lets go of a request.
            context.channel().config().setAutoRead(false);
            context.read();
        }
    }
}
