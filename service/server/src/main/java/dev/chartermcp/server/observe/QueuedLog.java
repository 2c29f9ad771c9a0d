package dev.chartermcp.server.observe;

import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.UnsynchronizedAppenderBase;
import ch.qos.logback.core.encoder.Encoder;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.function.Supplier;

/**
 * Writes log lines from a thread of its own, so that a stalled reader never stalls a request. It writes in batches:
 * Logback's own asynchronous appender costs a wake-up and a system call for each audit record.
 */
final class QueuedLog extends UnsynchronizedAppenderBase<ILoggingEvent> {
    private static final int CAPACITY = 16_384;
    private static final long GATHER_MILLIS = 10;
    private static final long FINAL_WRITE_MILLIS = 2_000;

    private final BlockingQueue<ILoggingEvent> queue = new ArrayBlockingQueue<>(CAPACITY);
    private final Encoder<ILoggingEvent> encoder;
    private final Supplier<PrintStream> out;
    private final Runnable onDropped;
    private final Thread writer = new Thread(this::writeUntilStopped, "charter-log");

    QueuedLog(Encoder<ILoggingEvent> encoder, Supplier<PrintStream> out, Runnable onDropped) {
        this.encoder = encoder;
        this.out = out;
        this.onDropped = onDropped;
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
        event.prepareForDeferredProcessing();
        if (!queue.offer(event)) {
            onDropped.run();
        }
    }

    private void writeUntilStopped() {
        List<ILoggingEvent> batch = new ArrayList<>();
        try {
            while (true) {
                batch.add(queue.take());
                write(batch);
                Thread.sleep(GATHER_MILLIS);
            }
        } catch (InterruptedException stopped) {
            write(batch);
        }
    }

    private void write(List<ILoggingEvent> batch) {
        queue.drainTo(batch);
        var lines = new ByteArrayOutputStream();
        batch.forEach(event -> lines.writeBytes(encoder.encode(event)));
        batch.clear();
        out.get().write(lines.toByteArray(), 0, lines.size());
        out.get().flush();
    }
}
