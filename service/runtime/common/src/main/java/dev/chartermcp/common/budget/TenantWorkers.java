package dev.chartermcp.common.budget;

import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import reactor.core.scheduler.Scheduler;
import reactor.core.scheduler.Schedulers;

/**
 * Runs large work off the event loops. A tenant has at most one task running or due, so it occupies one core at most and
 * the others wait one turn. Long tasks also stop everyone for the collector, so while the server has other tenants, one
 * that keeps bringing such tasks must rest between them.
 */
final class TenantWorkers {
    private static final ScheduledExecutorService POOL =
            Executors.newScheduledThreadPool(Math.max(2, Runtime.getRuntime().availableProcessors()), task -> {
                var thread = new Thread(task, "charter-worker");
                thread.setDaemon(true);
                return thread;
            });

    private static final long FREE_PER_TASK = TimeUnit.MILLISECONDS.toNanos(25);
    private static final int REST_PER_WORK = 4;
    private static final long REST_THAT_MAY_BE_OWED = TimeUnit.SECONDS.toNanos(3);
    private static final long OTHERS_COUNT_FOR = TimeUnit.SECONDS.toNanos(10);

    private static final class Line {
        /** The first is running or due. */
        final Queue<Runnable> tasks = new ArrayDeque<>();

        long restedAt = System.nanoTime();
    }

    private final Map<String, Line> lines = new HashMap<>();
    private volatile @Nullable String latestTenant;
    private volatile long sharedUntil = System.nanoTime();

    /** Hears of each message, large or not. */
    void seen(String tenant) {
        String before = latestTenant;
        if (!tenant.equals(before)) {
            latestTenant = tenant;
            sharedUntil = System.nanoTime() + (before == null ? 0 : OTHERS_COUNT_FOR);
        }
    }

    Scheduler of(String tenant) {
        return Schedulers.fromExecutor(task -> enqueue(tenant, task));
    }

    private synchronized void enqueue(String tenant, Runnable task) {
        long now = System.nanoTime();
        lines.values().removeIf(line -> line.tasks.isEmpty() && line.restedAt - now < 0);
        Line line = lines.computeIfAbsent(tenant, absent -> new Line());
        line.tasks.add(task);
        if (line.tasks.size() == 1) {
            scheduleFirst(line);
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Reactor reports a task's failure itself.
    private void scheduleFirst(Line line) {
        Runnable task = line.tasks.element();
        Runnable timed = () -> {
            long began = System.nanoTime();
            try {
                task.run();
            } finally {
                finishFirst(line, began);
            }
        };
        POOL.schedule(timed, line.restedAt - System.nanoTime() - REST_THAT_MAY_BE_OWED, TimeUnit.NANOSECONDS);
    }

    private synchronized void finishFirst(Line line, long began) {
        long now = System.nanoTime();
        if (sharedUntil - now > 0) {
            line.restedAt =
                    now + Math.max(0, line.restedAt - now) + Math.max(0, now - began - FREE_PER_TASK) * REST_PER_WORK;
        }
        line.tasks.remove();
        if (!line.tasks.isEmpty()) {
            scheduleFirst(line);
        }
    }
}
