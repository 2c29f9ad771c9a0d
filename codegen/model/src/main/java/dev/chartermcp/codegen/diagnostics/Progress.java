package dev.chartermcp.codegen.diagnostics;

import java.io.PrintWriter;
import java.time.Duration;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

/** Hears how far long work has come. It is told often, on the thread that does the work. */
@FunctionalInterface
public interface Progress {
    Progress NONE = (step, done, total) -> {};

    /**
     * Notes that {@code done} of {@code total} items of a step are done.
     *
     * @param step what is being done, such as {@code Checking tools}
     * @param total zero if the step is not counted
     */
    void report(String step, int done, int total);

    /** Prints a line at most every two seconds, and so none for short work. */
    static Progress to(PrintWriter err) {
        return to(
                line -> {
                    err.println(line);
                    err.flush();
                },
                System::nanoTime);
    }

    /** Likewise, by the clock {@code nanos}. */
    static Progress to(Consumer<String> lines, LongSupplier nanos) {
        return new Progress() {
            private long last = nanos.getAsLong();

            @Override
            public void report(String step, int done, int total) {
                long now = nanos.getAsLong();
                if (now - last >= Duration.ofSeconds(2).toNanos()) {
                    last = now;
                    lines.accept(total == 0 ? step + "..." : step + ": " + done + " of " + total);
                }
            }
        };
    }
}
