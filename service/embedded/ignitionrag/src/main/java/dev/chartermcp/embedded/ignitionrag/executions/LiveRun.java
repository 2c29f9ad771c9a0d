package dev.chartermcp.embedded.ignitionrag.executions;

import dev.chartermcp.api.ignitionrag.model.ExecutionEvent;
import dev.chartermcp.api.ignitionrag.model.ExecutionStart;
import dev.chartermcp.embedded.ignitionrag.engine.NodeFailure;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import reactor.core.publisher.Flux;
import tools.jackson.databind.JsonNode;

/**
 * A run in progress. One thread walks the graph, and is interrupted to stop it. A second, which never is, stores the
 * journal and keeps the deadline, so a run ends cleanly and on time whatever its current node is doing.
 */
public final class LiveRun {
    private static final Logger LOG = LoggerFactory.getLogger(LiveRun.class);
    private static final Duration DEADLINE = Duration.ofMinutes(15);
    private static final long CHECKPOINT_MILLIS = 250;

    private final String id;
    private final Journal journal;
    private final CompletableFuture<Ending> decided = new CompletableFuture<>();
    private final CompletableFuture<Ending> stored = new CompletableFuture<>();

    LiveRun(String id, Journal journal) {
        this.id = id;
        this.journal = journal;
    }

    public ExecutionStart started() {
        return new ExecutionStart().executionId(id).status(Ending.RUNNING);
    }

    public boolean ended() {
        return stored.isDone();
    }

    List<String> warnings() {
        return journal.warnings();
    }

    Flux<ExecutionEvent> events() {
        return journal.events();
    }

    void begin(ExecutorService threads, Supplier<JsonNode> walk, Runnable afterwards) {
        Future<?> walker = threads.submit(() -> decided.complete(attempt(walk)));
        threads.execute(() -> {
            Ending ending = Ending.INTERRUPTION;
            try {
                checkpointUntilDecided();
                walker.cancel(true);
                ending = journal.end(decided.join());
            } catch (RuntimeException failure) {
                LOG.error("The run {} could not be ended", id, failure);
            } finally {
                afterwards.run();
                stored.complete(ending);
            }
        });
    }

    /** Ends the run, unless it has ended already, and waits until that is stored. Returns whether this call ended it. */
    boolean stop(Ending ending) {
        boolean first = decided.complete(ending);
        stored.join();
        return first;
    }

    /** Waits for the end. An interrupt cancels the run. */
    Ending await() {
        try {
            return stored.get();
        } catch (InterruptedException interrupted) {
            stop(Ending.CANCELLATION);
            Thread.currentThread().interrupt();
            throw new CancellationException();
        } catch (ExecutionException impossible) {
            throw new IllegalStateException(impossible);
        }
    }

    private Ending attempt(Supplier<JsonNode> walk) {
        try {
            return Ending.success(walk.get());
        } catch (NodeFailure failure) {
            return Ending.failure(failure);
        } catch (RuntimeException | VirtualMachineError | LinkageError unexpected) {
            if (!decided.isDone()) {
                LOG.error("The run {} failed unexpectedly", id, unexpected);
            }
            return Ending.failure("INTERNAL_ERROR", "The run failed unexpectedly. The backend's log has the cause.");
        }
    }

    private void checkpointUntilDecided() {
        long deadline = System.nanoTime() + DEADLINE.toNanos();
        while (!decidedWithin(CHECKPOINT_MILLIS)) {
            if (System.nanoTime() - deadline > 0) {
                decided.complete(Ending.failure(
                        "RUN_TIMED_OUT", "The run took more than %d minutes.".formatted(DEADLINE.toMinutes())));
            }
            try {
                journal.checkpoint();
            } catch (RuntimeException failure) {
                LOG.warn("The progress of the run {} could not be stored, and will be tried again", id, failure);
            }
        }
    }

    private boolean decidedWithin(long millis) {
        return decided.thenApply(ending -> true)
                .completeOnTimeout(false, millis, TimeUnit.MILLISECONDS)
                .join();
    }
}
