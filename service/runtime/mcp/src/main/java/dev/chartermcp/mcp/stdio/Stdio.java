package dev.chartermcp.mcp.stdio;

import dev.chartermcp.common.Json;
import dev.chartermcp.common.budget.NoRoomException;
import dev.chartermcp.mcp.JsonRpcException;
import dev.chartermcp.mcp.McpService;
import dev.chartermcp.mcp.rpc.Dispatcher;
import dev.chartermcp.mcp.rpc.Errors;
import dev.chartermcp.mcp.rpc.ListChanges;
import dev.chartermcp.mcp.rpc.Outgoing;
import dev.chartermcp.mcp.rpc.Payloads;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import reactor.core.Disposable;
import reactor.core.publisher.Mono;

/** Serves one client over a pair of streams: a JSON-RPC message a line, in UTF-8. Requests run side by side. */
public final class Stdio {
    /** With this many messages unanswered, reading waits. */
    private static final int MAX_IN_FLIGHT = 256;

    private static final Logger LOG = LoggerFactory.getLogger(Stdio.class);

    private final Supplier<McpService> services;

    /** {@code services} gives one for each message, whose account is closed here. It may throw {@link NoRoomException}. */
    public Stdio(Supplier<McpService> services) {
        this.services = services;
    }

    /** Blocks until the input has ended and every request has been answered. Nothing else may write to {@code out}. */
    public void serve(InputStream in, OutputStream out) {
        // One thread writes, so that lines never mix and a full pipe never blocks an event loop.
        ExecutorService writer = Executors.newSingleThreadExecutor(task -> new Thread(task, "mcp-stdout"));
        Consumer<Outgoing> output = message -> writer.execute(() -> write(message, out));
        var channel = new StdioChannel(output);
        Semaphore slots = new Semaphore(MAX_IN_FLIGHT);
        Disposable announcing = announceChanges(channel);
        try {
            Lines lines = new Lines(in);
            for (var next = nextLine(lines, channel); next.isPresent(); next = nextLine(lines, channel)) {
                slots.acquireUninterruptibly();
                answer(next.get(), channel, writer)
                        .doOnNext(output)
                        .doFinally(signal -> writer.execute(slots::release))
                        .subscribe();
            }
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        } finally {
            announcing.dispose();
            channel.endInput();
            slots.acquireUninterruptibly(MAX_IN_FLIGHT);
            writer.shutdown();
        }
    }

    private Disposable announceChanges(StdioChannel channel) {
        McpService service = services.get();
        service.account().close();
        return ListChanges.unprompted(service)
                .filter(change -> channel.isInitialized())
                .subscribe(channel::send);
    }

    private static Optional<byte[]> nextLine(Lines lines, StdioChannel channel) throws IOException {
        while (true) {
            try {
                return lines.next();
            } catch (JsonRpcException tooLong) {
                channel.send(new Errors(channel.version(), null).of(tooLong));
            }
        }
    }

    /** The account is closed by the writer, which by then has sent the answer. */
    private Mono<Outgoing> answer(byte[] line, StdioChannel channel, Executor writer) {
        return Mono.using(
                        services::get,
                        service -> Mono.defer(() -> {
                                    service.account().chargeText(line.length);
                                    return new Dispatcher(service, channel)
                                            .answer(Payloads.parse(line, service.account()));
                                })
                                .transform(answer -> orRefusal(answer, channel, service.requestId())),
                        service -> writer.execute(service.account()::close))
                .transform(answer -> orRefusal(answer, channel, null));
    }

    private static Mono<Outgoing> orRefusal(Mono<Outgoing> answer, StdioChannel channel, @Nullable String requestId) {
        return answer.onErrorMap(NoRoomException.class, Payloads::noRoom)
                .onErrorResume(
                        JsonRpcException.class,
                        refusal -> Mono.just(new Errors(channel.version(), requestId).of(refusal)));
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
