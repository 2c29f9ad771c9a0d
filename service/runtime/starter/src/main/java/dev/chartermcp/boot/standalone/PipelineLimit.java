package dev.chartermcp.boot.standalone;

import io.netty.channel.ChannelDuplexHandler;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPromise;
import io.netty.handler.codec.http.HttpContent;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.LastHttpContent;
import io.netty.util.ReferenceCountUtil;
import org.springframework.boot.reactor.netty.NettyServerCustomizer;
import reactor.netty.NettyPipeline;
import reactor.netty.http.server.HttpServer;

/** Closes a connection that piles requests up behind an unanswered one. Reactor Netty would keep them all, unadmitted. */
final class PipelineLimit implements NettyServerCustomizer {
    private static final int MAX_WAITING_BYTES = 256 * 1024;

    /** About what a request's line and headers hold once parsed. */
    private static final int BYTES_OF_A_HEAD = 4 * 1024;

    @Override
    public HttpServer apply(HttpServer server) {
        return server.doOnChannelInit((observer, channel, address) ->
                channel.pipeline().addAfter(NettyPipeline.HttpCodec, null, new Counter()));
    }

    private static final class Counter extends ChannelDuplexHandler {
        private int unanswered;
        private long waitingBytes;

        @Override
        public void channelRead(ChannelHandlerContext context, Object message) {
            unanswered += message instanceof HttpRequest ? 1 : 0;
            waitingBytes = unanswered > 1 ? waitingBytes + sizeOf(message) : 0;
            if (waitingBytes > MAX_WAITING_BYTES) {
                ReferenceCountUtil.release(message);
                context.channel().close().addListener(ChannelFutureListener.FIRE_EXCEPTION_ON_FAILURE);
            } else {
                context.fireChannelRead(message);
            }
        }

        @Override
        @SuppressWarnings("FutureReturnValueIgnored") // It is the promise that was passed in.
        public void write(ChannelHandlerContext context, Object message, ChannelPromise promise) {
            boolean interim =
                    message instanceof HttpResponse head && head.status().code() < 200;
            unanswered -= message instanceof LastHttpContent && !interim ? 1 : 0;
            context.write(message, promise);
        }

        private static int sizeOf(Object message) {
            return (message instanceof HttpRequest ? BYTES_OF_A_HEAD : 0)
                    + (message instanceof HttpContent part ? part.content().readableBytes() : 0);
        }
    }
}
