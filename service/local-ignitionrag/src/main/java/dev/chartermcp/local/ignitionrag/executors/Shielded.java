package dev.chartermcp.local.ignitionrag.executors;

import static java.util.Objects.requireNonNull;

import dev.chartermcp.local.Blocking;
import java.util.function.Supplier;

/**
 * Keeps work out of reach of the interrupt that stops a run, which would close the files of the search index, or break
 * the loading of the embedding model. The work is done on another thread, and the run's own only waits.
 */
public final class Shielded {
    private Shielded() {}

    public static <T> T call(Supplier<T> work) {
        return requireNonNull(Blocking.call(work).block());
    }
}
