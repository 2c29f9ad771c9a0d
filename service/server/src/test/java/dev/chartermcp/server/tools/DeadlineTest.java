package dev.chartermcp.server.tools;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;
import reactor.core.publisher.Mono;

class DeadlineTest {
    @Test
    void endsACallThatNeverAnswers() {
        Mono<String> call = Mono.<String>never().timeout(Deadline.after(Duration.ofMillis(1)), Mono.just("given up"));

        assertThat(call.block(Duration.ofSeconds(30))).isEqualTo("given up");
    }
}
