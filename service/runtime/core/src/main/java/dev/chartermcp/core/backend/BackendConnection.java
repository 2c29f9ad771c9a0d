package dev.chartermcp.core.backend;

import dev.chartermcp.common.net.BatchedWrites;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.HttpObject;
import java.nio.channels.ClosedChannelException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import reactor.netty.NettyPipeline;

/** One connection to a backend, on which exchanges take turns. It is used only on its own event loop. */
@SuppressWarnings(
        "FutureReturnValueIgnored") // A failure to write is heard here, and one to close leaves nothing to do.
final class BackendConnection extends SimpleChannelInboundHandler<HttpObject> {
    private final Channel channel;
    private final ExchangeCodec codec;
    private @Nullable Exchange current;
    private long idleSince;

    /** Takes over a channel that is connected and secured. {@code onStrayBytes} hears of what no request asked for. */
    BackendConnection(Channel channel, Runnable onStrayBytes) {
        this.channel = channel;
        codec = new ExchangeCodec(onStrayBytes);
        BatchedWrites.install(channel);
        channel.pipeline()
                .addBefore(NettyPipeline.ReactiveBridge, NettyPipeline.HttpCodec, codec)
                .addBefore(NettyPipeline.ReactiveBridge, null, this);
    }

    void send(FullHttpRequest request, Exchange exchange) {
        current = exchange;
        setReading(true);
        channel.writeAndFlush(request).addListener(written -> {
            if (!written.isSuccess()) {
                exchange.fail(written.cause());
            }
        });
    }

    void setReading(boolean reading) {
        channel.config().setAutoRead(reading);
    }

    /** It goes on reading, so as to learn at once that the backend has closed it. */
    void rest() {
        current = null;
        idleSince = System.nanoTime();
        setReading(true);
    }

    boolean isReusable(Duration maxIdle) {
        return channel.isActive() && !codec.isRetired() && System.nanoTime() - idleSince < maxIdle.toNanos();
    }

    void close() {
        current = null;
        channel.close();
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, HttpObject part) {
        if (part.decoderResult().isFailure()) {
            exceptionCaught(context, part.decoderResult().cause());
        } else if (current != null) {
            current.hear(part);
        }
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        exceptionCaught(context, new ClosedChannelException());
        context.fireChannelInactive();
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable failure) {
        if (current == null) {
            close();
        } else {
            current.fail(failure);
        }
    }
}
