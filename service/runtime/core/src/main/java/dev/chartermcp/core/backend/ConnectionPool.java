package dev.chartermcp.core.backend;

import io.netty.channel.EventLoop;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import reactor.core.publisher.Mono;
import reactor.netty.Connection;

/**
 * One event loop's connections to a backend. Reactor Netty makes them, but its HTTP client is not used: docs/internals/performance.md
 * has the gain. All but {@link #run} and {@link #close} are for that loop alone.
 */
final class ConnectionPool {
    /** Under the 5 s after which Node closes an idle connection, so that a write never meets a closed one. */
    private static final Duration MAX_IDLE = Duration.ofSeconds(4);

    private final EventLoop loop;
    private final Mono<? extends Connection> connecting;
    private final StrayBytes strayBytes;
    private final Deque<BackendConnection> idle = new ArrayDeque<>();
    private final Future<?> sweeping;

    ConnectionPool(EventLoop loop, Network.Way way, StrayBytes strayBytes) {
        this.loop = loop;
        this.connecting = way.connection().apply(loop);
        this.strayBytes = strayBytes;
        sweeping =
                loop.scheduleWithFixedDelay(this::sweep, MAX_IDLE.toSeconds(), MAX_IDLE.toSeconds(), TimeUnit.SECONDS);
    }

    boolean isHere() {
        return loop.inEventLoop();
    }

    void run(Runnable task) {
        if (isHere()) {
            task.run();
        } else {
            loop.execute(task);
        }
    }

    /** {@link TenantIsolation} bounds the calls, so none need wait for a connection. */
    void take(Consumer<BackendConnection> onTaken, Consumer<Throwable> onFailure) {
        for (BackendConnection last = idle.pollLast(); last != null; last = idle.pollLast()) {
            if (isFit(last)) {
                onTaken.accept(last);
                return;
            }
            last.close();
        }
        connecting
                .map(made -> new BackendConnection(made.channel(), strayBytes::note))
                .subscribe(made -> run(() -> onTaken.accept(made)), failure -> run(() -> onFailure.accept(failure)));
    }

    void giveBack(BackendConnection connection) {
        connection.rest();
        if (isFit(connection)) {
            idle.addLast(connection);
        } else {
            connection.close();
        }
    }

    /** Exchanges that are under way go on, and their connections are then closed. */
    void close() {
        sweeping.cancel(false);
        if (!loop.isShuttingDown()) {
            run(this::sweep);
        }
    }

    private void sweep() {
        while (!idle.isEmpty() && !isFit(idle.getFirst())) {
            idle.removeFirst().close();
        }
    }

    private boolean isFit(BackendConnection connection) {
        return connection.isReusable(MAX_IDLE) && !strayBytes.cameLately() && !sweeping.isCancelled();
    }
}
