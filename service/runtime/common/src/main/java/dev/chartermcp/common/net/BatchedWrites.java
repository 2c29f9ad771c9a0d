package dev.chartermcp.common.net;

import io.netty.channel.Channel;
import io.netty.handler.flush.FlushConsolidationHandler;

/**
 * Has an event loop handle all that has arrived before it sends anything. Each send wakes another process, which on a
 * busy core displaces the loop and its caches.
 */
public final class BatchedWrites {
    private BatchedWrites() {}

    /** Does nothing to a channel that has it already. */
    public static void install(Channel channel) {
        if (channel.pipeline().get(FlushConsolidationHandler.class) == null) {
            channel.pipeline()
                    .addFirst(new FlushConsolidationHandler(
                            FlushConsolidationHandler.DEFAULT_EXPLICIT_FLUSH_AFTER_FLUSHES, true));
        }
    }
}
