package dev.chartermcp.server.limits;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class AlarmTest {
    @Test
    void ringsUnlessCancelled() throws InterruptedException {
        BlockingQueue<String> rung = new LinkedBlockingQueue<>();

        new Alarm(Duration.ofMillis(500), () -> rung.add("cancelled")).cancel();
        var kept = new Alarm(Duration.ofMillis(700), () -> rung.add("kept"));

        assertThat(rung.poll(30, TimeUnit.SECONDS)).isEqualTo("kept");
        kept.cancel();
    }
}
