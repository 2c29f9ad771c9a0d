package dev.chartermcp.embedded.ignitionrag.traces;

import static java.util.Objects.requireNonNullElse;

import dev.chartermcp.api.ignitionrag.model.Trace;
import dev.chartermcp.api.ignitionrag.model.TraceSpan;
import dev.chartermcp.common.Json;
import dev.chartermcp.embedded.ApiException;
import dev.chartermcp.embedded.Blocking;
import dev.chartermcp.embedded.Ids;
import dev.chartermcp.embedded.Timestamps;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A trace in progress. Any thread may add spans; they are stored when it ends, and only the first ending counts. */
public final class Recording {
    private final Trace trace;
    private final Consumer<Trace> store;
    private final Abridger abridger = new Abridger();
    private final List<TraceSpan> spans = new ArrayList<>();
    private final long started = System.nanoTime();
    private boolean ended;

    Recording(Trace head, Consumer<Trace> store) {
        this.store = store;
        trace = head.id(Ids.next("trc"))
                .status("running")
                .startedAt(Timestamps.now())
                .input(abridger.shorten(head.getInput()));
        store.accept(trace);
    }

    /** Does {@code work} as a span, which keeps its time and its result or error. */
    public <T> T span(String kind, String name, @Nullable Object input, Supplier<T> work) {
        TraceSpan span = new TraceSpan()
                .kind(kind)
                .name(name)
                .startedAt(Timestamps.now())
                .input(tree(input));
        long start = System.nanoTime();
        try {
            T result = work.get();
            span.status("completed").output(tree(result));
            return result;
        } catch (RuntimeException failure) {
            span.status("failed").error(failure instanceof ApiException known ? known.getMessage() : "Internal error.");
            throw failure;
        } finally {
            add(span.durationMs(millisSince(start)));
        }
    }

    public synchronized void add(TraceSpan span) {
        spans.add(span.id("span_" + (spans.size() + 1))
                .input(abridger.shorten(span.getInput()))
                .output(abridger.shorten(span.getOutput())));
    }

    public void complete(@Nullable Object output) {
        end("completed", output, null);
    }

    public void fail(String error) {
        end("failed", null, error);
    }

    public void cancel() {
        end("cancelled", null, null);
    }

    private synchronized void end(String status, @Nullable Object output, @Nullable String error) {
        if (ended) {
            return;
        }
        ended = true;
        spans.sort(Comparator.comparing(span -> requireNonNullElse(span.getStartedAt(), "")));
        trace.status(status)
                .output(abridger.shorten(output))
                .error(error)
                .durationMs(millisSince(started))
                .spans(List.copyOf(spans));
        // A cancelled run's thread is interrupted, so it could not wait for a connection to the database.
        Blocking.shielded(() -> {
            store.accept(trace);
            return trace;
        });
    }

    private static @Nullable JsonNode tree(@Nullable Object value) {
        return value == null ? null : Json.MAPPER.valueToTree(value);
    }

    private static long millisSince(long nanoTime) {
        return TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - nanoTime);
    }
}
