package dev.chartermcp.boot.standalone;

import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.UnsynchronizedAppenderBase;
import ch.qos.logback.core.encoder.Encoder;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import org.slf4j.Marker;
import org.slf4j.MarkerFactory;

/**
 * Writes log lines from a thread of its own, so that a stalled reader never stalls a request. It writes in batches:
 * Logback's own asynchronous appender costs a wake-up and a system call for each audit record. A line whose place was
 * reserved is never dropped, and other lines have places of their own.
 */
final class QueuedLog extends UnsynchronizedAppenderBase<ILoggingEvent> {
    /** On a line for which {@link #reserve} has succeeded. */
    static final Marker RESERVED = MarkerFactory.getMarker("reserved");

    static final int CAPACITY = 16_384;
    private static final int MAX_BATCH = 1_024;
    private static final long GATHER_MILLIS = 10;
    private static final long RETRY_MILLIS = 500;
    private static final long FINAL_WRITE_MILLIS = 4_000;

    private final BlockingQueue<ILoggingEvent> queue = new LinkedBlockingQueue<>();
    private final Semaphore reservable = new Semaphore(CAPACITY);
    private final Semaphore unreserved = new Semaphore(CAPACITY);
    private final Encoder<ILoggingEvent> encoder;
    private final Supplier<OutputStream> out;
    private final Runnable onDropped;
    private final Thread writer = new Thread(this::writeUntilStopped, "charter-log");
    private volatile boolean failing;

    QueuedLog(Encoder<ILoggingEvent> encoder, Supplier<OutputStream> out, Runnable onDropped) {
        this.encoder = encoder;
        this.out = out;
        this.onDropped = onDropped;
    }

    /** Takes a place for one line, which must then be logged with {@link #RESERVED}. */
    boolean reserve() {
        return !failing && reservable.tryAcquire();
    }

    boolean canReserve() {
        return !failing && reservable.availablePermits() > 0;
    }

    @Override
    public void start() {
        writer.setDaemon(true);
        writer.start();
        super.start();
    }

    @Override
    public void stop() {
        super.stop();
        writer.interrupt();
        try {
            writer.join(FINAL_WRITE_MILLIS);
        } catch (InterruptedException impatient) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    protected void append(ILoggingEvent event) {
        if (isReserved(event) || unreserved.tryAcquire()) {
            event.prepareForDeferredProcessing();
            queue.add(event);
        } else {
            onDropped.run();
        }
    }

    private static boolean isReserved(ILoggingEvent event) {
        return event.getMarkerList() != null && event.getMarkerList().contains(RESERVED);
    }

    private void writeUntilStopped() {
        List<ILoggingEvent> batch = new ArrayList<>();
        try {
            while (true) {
                if (batch.isEmpty()) {
                    batch.add(queue.take());
                }
                write(batch);
                if (failing || queue.size() < MAX_BATCH) {
                    Thread.sleep(failing ? RETRY_MILLIS : GATHER_MILLIS);
                }
            }
        } catch (InterruptedException stopped) {
            do {
                write(batch);
            } while (!failing && !queue.isEmpty());
        }
    }

    /** Empties the batch, unless it could not be written. */
    private void write(List<ILoggingEvent> batch) {
        queue.drainTo(batch, MAX_BATCH - batch.size());
        var lines = new ByteArrayOutputStream();
        if (failing) {
            // The failed write may have stopped in the middle of a line.
            lines.write('\n');
        }
        batch.forEach(event -> lines.writeBytes(encoder.encode(event)));
        try {
            lines.writeTo(out.get());
            out.get().flush();
            batch.forEach(event -> (isReserved(event) ? reservable : unreserved).release());
            batch.clear();
            failing = false;
        } catch (IOException fullOrClosed) {
            failing = true;
        }
    }
}
