package dev.chartermcp.codegen.diagnostics;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class ProgressTest {
    @Test
    void onlyLongWorkIsShownAndAtMostEveryTwoSeconds() {
        List<String> lines = new ArrayList<>();
        AtomicLong nanos = new AtomicLong();
        Progress progress = Progress.to(lines::add, nanos::get);

        for (int second = 1; second <= 5; second++) {
            nanos.set(Duration.ofSeconds(second).toNanos());
            progress.report("Checking tools", second, second < 3 ? 0 : 9);
        }

        assertThat(lines).containsExactly("Checking tools...", "Checking tools: 4 of 9");
    }
}
