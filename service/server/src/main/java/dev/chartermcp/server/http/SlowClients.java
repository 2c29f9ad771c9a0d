package dev.chartermcp.server.http;

import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.LastHttpContent;
import java.time.Duration;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.reactor.netty.NettyServerCustomizer;
import org.springframework.stereotype.Component;
import reactor.netty.NettyPipeline;
import reactor.netty.http.server.HttpServer;

/**
 * Closes the connection of a client that takes too long over a request, on any route. Reactor Netty's own timeouts
 * begin only after the headers, and end with the response, which for a refusal comes before the body.
 */
@Component
final class SlowClients implements NettyServerCustomizer {

    private static final Duration HEADERS = Duration.ofSeconds(10);

    /** Longer than the routes wait, since they can still answer with a 408. */
    private static final Duration SILENCE_IN_BODY = Duration.ofSeconds(15);

    private static final Duration WHOLE_REQUEST = Duration.ofMinutes(2);

    @Override
    public HttpServer apply(HttpServer server) {
        return server.doOnChannelInit((observer, channel, address) -> new Watch(channel).install());
    }

    /** Runs from a request's first byte to its last, on the connection's event loop. */
    private static final class Watch {

        private final Channel channel;
        private @Nullable Future<?> checks;
        private long began;
        private long lastHeard;
        private boolean inBody;

        Watch(Channel channel) {
            this.channel = channel;
        }

        /** Bytes are seen ahead of the decoder, and the parts of a request behind it. */
        void install() {
            channel.pipeline()
                    .addBefore(NettyPipeline.HttpCodec, null, observer())
                    .addAfter(NettyPipeline.HttpCodec, null, observer());
        }

        private void see(Object message) {
            if (message instanceof ByteBuf || message instanceof HttpRequest) {
                lastHeard = System.nanoTime();
                inBody |= message instanceof HttpRequest;
                if (checks == null) {
                    began = lastHeard;
                    checks = channel.eventLoop()
                            .scheduleWithFixedDelay(this::check, HEADERS.toSeconds(), 1, TimeUnit.SECONDS);
                }
            }
            if (message instanceof LastHttpContent) {
                stop();
            }
        }

        private void check() {
            long now = System.nanoTime();
            if (!inBody || now - lastHeard > SILENCE_IN_BODY.toNanos() || now - began > WHOLE_REQUEST.toNanos()) {
                channel.close().addListener(ChannelFutureListener.FIRE_EXCEPTION_ON_FAILURE);
            }
        }

        private void stop() {
            inBody = false;
            if (checks != null) {
                checks.cancel(false);
                checks = null;
            }
        }

        private ChannelInboundHandlerAdapter observer() {
            return new ChannelInboundHandlerAdapter() {
                @Override
                public void channelRead(ChannelHandlerContext context, Object message) {
                    see(message);
                    context.fireChannelRead(message);
                }

                @Override
                public void handlerRemoved(ChannelHandlerContext context) {
                    stop();
                }
            };
        }
    }
}
