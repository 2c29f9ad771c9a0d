package dev.chartermcp.mcp.stdio;

import dev.chartermcp.common.Json;
import dev.chartermcp.mcp.Refusal;
import dev.chartermcp.mcp.Surface;
import dev.chartermcp.mcp.rpc.Dispatcher;
import dev.chartermcp.mcp.rpc.Outgoing;
import dev.chartermcp.mcp.rpc.Payloads;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import reactor.core.publisher.Mono;

/** Serves one client over a pair of streams: a JSON-RPC message a line, in UTF-8. Requests run side by side. */
public final class Stdio {
    /** With this many messages unanswered, reading waits. */
    private static final int MAX_IN_FLIGHT = 256;

    private static final Logger LOG = LoggerFactory.getLogger(Stdio.class);

    private final Surface surface;

    public Stdio(Surface surface) {
        this.surface = surface;
    }

    /** Blocks until the input has ended and every request has been answered. Nothing else may write to {@code out}. */
    public void serve(InputStream in, OutputStream out) {
        // One thread writes, so that lines never mix and a full pipe never blocks an event loop.
        ExecutorService writer = Executors.newSingleThreadExecutor(task -> new Thread(task, "mcp-stdout"));
        Consumer<Outgoing> output = message -> writer.execute(() -> write(message, out));
        Dispatcher dispatcher = new Dispatcher(surface, new StdioChannel(output));
        Semaphore slots = new Semaphore(MAX_IN_FLIGHT);
        try {
            Lines lines = new Lines(in);
            for (var next = answerNext(lines, dispatcher); next.isPresent(); next = answerNext(lines, dispatcher)) {
                slots.acquireUninterruptibly();
                next.get()
                        .doOnNext(output)
                        .doFinally(signal -> writer.execute(slots::release))
                        .subscribe();
            }
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        } finally {
            slots.acquireUninterruptibly(MAX_IN_FLIGHT);
            writer.shutdown();
        }
    }

    private static Optional<Mono<Outgoing>> answerNext(Lines lines, Dispatcher dispatcher) throws IOException {
        try {
            return lines.next().map(Payloads::parse).map(dispatcher::answer);
        } catch (Refusal refusal) {
            return Optional.of(Mono.just(Outgoing.error(refusal)));
        }
    }

    private static void write(Outgoing message, OutputStream out) {
        try {
            out.write(Json.MAPPER.writeValueAsBytes(message.json()));
            out.write('\n');
            out.flush();
        } catch (IOException closed) {
            LOG.debug("The client no longer reads our output", closed);
        }
    }
}
