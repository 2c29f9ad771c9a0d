package dev.chartermcp.embedded.ignitionrag.stored;

import dev.chartermcp.embedded.Daemons;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Stores the end of some work even if the disk is full at that moment, since it would otherwise read as running for ever. */
@Component
public final class LateWrites implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(LateWrites.class);

    private final Queue<Runnable> waiting = new ConcurrentLinkedQueue<>();
    private final ScheduledExecutorService timer =
            Executors.newSingleThreadScheduledExecutor(Daemons.named("late-writes-"));

    @SuppressWarnings("FutureReturnValueIgnored")
    LateWrites() {
        timer.scheduleWithFixedDelay(() -> waiting.removeIf(LateWrites::succeeds), 1, 1, TimeUnit.SECONDS);
    }

    /** Runs {@code write} now and, if it fails, each second until it works or the backend stops. */
    public void store(Runnable write) {
        if (!succeeds(write)) {
            LOG.error("The database refused a write, which will be tried until it works. Is the disk full?");
            waiting.add(write);
        }
    }

    @Override
    public void close() {
        timer.shutdown();
    }

    private static boolean succeeds(Runnable write) {
        try {
            write.run();
            return true;
        } catch (RuntimeException refused) {
            LOG.debug("A write failed", refused);
            return false;
        }
    }
}
