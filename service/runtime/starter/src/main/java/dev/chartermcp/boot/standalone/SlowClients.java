package dev.chartermcp.boot.standalone;

import dev.chartermcp.common.net.UnreadBodies;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.codec.http.LastHttpContent;
import io.netty.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.springframework.boot.reactor.netty.NettyServerCustomizer;
import reactor.netty.NettyPipeline;
import reactor.netty.channel.ChannelOperations;
import reactor.netty.http.server.HttpServer;

/**
 * Closes the connection of a client that takes too long over a request or its answer, or sends none, on any route. Reactor Netty's own
 * timeouts begin only after the headers, end with the response, and set a timer for each request.
 */
final class SlowClients implements NettyServerCustomizer {
    private static final int SECONDS_FOR_HEADERS = 10;

    /** Longer than the routes wait, since they can still answer with a 408. */
    private static final int SECONDS_SILENT_IN_BODY = 15;

    private static final int SECONDS_FOR_REQUEST = 120;
    private static final int SECONDS_FOR_ANSWER = 30;
    private static final int SECONDS_IDLE = 120;

    @Override
    public HttpServer apply(HttpServer server) {
        return UnreadBodies.on(server).doOnChannelInit((observer, channel, address) -> new Watch(channel).install());
    }

    private enum Awaited {
        REQUEST,
        HEADERS,
        BODY
    }

    /** Counts one connection's seconds, on its event loop. */
    private static final class Watch {
        private final Channel channel;
        private Awaited awaited = Awaited.REQUEST;
        private int secondsInRequest;
        private int secondsSilent;
        private int secondsUnsent;

        Watch(Channel channel) {
            this.channel = channel;
        }

        /** Bytes are seen ahead of the decoder, and the parts of a request behind it. */
        void install() {
            channel.pipeline()
                    .addBefore(NettyPipeline.HttpCodec, null, observer())
                    .addAfter(NettyPipeline.HttpCodec, null, observer());
            Future<?> ticks = channel.eventLoop().scheduleAtFixedRate(this::tick, 1, 1, TimeUnit.SECONDS);
            channel.closeFuture().addListener(closed -> ticks.cancel(false));
        }

        private void see(Object message) {
            secondsSilent = 0;
            if (message instanceof ByteBuf) {
                awaited = awaited == Awaited.REQUEST ? Awaited.HEADERS : awaited;
            } else if (message instanceof LastHttpContent) {
                awaited = Awaited.REQUEST;
                secondsInRequest = 0;
            } else {
                awaited = Awaited.BODY;
            }
        }

        private void tick() {
            boolean beingAnswered = awaited == Awaited.REQUEST && ChannelOperations.get(channel) != null;
            secondsSilent = beingAnswered ? 0 : secondsSilent + 1;
            boolean tooLong = switch (awaited) {
                case REQUEST -> secondsSilent > SECONDS_IDLE;
                case HEADERS -> ++secondsInRequest > SECONDS_FOR_HEADERS;
                case BODY -> ++secondsInRequest > SECONDS_FOR_REQUEST || secondsSilent > SECONDS_SILENT_IN_BODY;
            };
            boolean unsent = channel.bytesBeforeUnwritable() < channel.config().getWriteBufferHighWaterMark();
            secondsUnsent = unsent ? secondsUnsent + 1 : 0;
            if (tooLong || secondsUnsent > SECONDS_FOR_ANSWER) {
                channel.close().addListener(ChannelFutureListener.FIRE_EXCEPTION_ON_FAILURE);
            }
        }

        private ChannelInboundHandlerAdapter observer() {
            return new ChannelInboundHandlerAdapter() {
                @Override
                public void channelRead(ChannelHandlerContext context, Object message) {
                    see(message);
                    context.fireChannelRead(message);
                }
            };
        }
    }
}
