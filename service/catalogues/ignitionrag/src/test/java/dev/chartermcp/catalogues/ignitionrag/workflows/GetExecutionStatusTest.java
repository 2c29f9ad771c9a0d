package dev.chartermcp.catalogues.ignitionrag.workflows;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.chartermcp.api.ignitionrag.client.ExecutionsClient;
import dev.chartermcp.api.ignitionrag.model.Execution;
import dev.chartermcp.api.ignitionrag.tools.GetExecutionStatusInput;
import dev.chartermcp.catalogues.ignitionrag.Stubs;
import dev.chartermcp.spi.ToolContext;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import reactor.core.publisher.Mono;
import reactor.test.StepVerifier;

class GetExecutionStatusTest {
    @Test
    void aWaitHoldsNoReplyBetweenReadings() {
        List<WeakReference<Execution>> replies = new ArrayList<>();
        Mono<Execution> reading = Mono.fromSupplier(() -> {
            Execution run = new Execution().id("ex_1").status("running");
            replies.add(new WeakReference<>(run));
            return run;
        });
        ExecutionsClient backend = Stubs.of(ExecutionsClient.class, Map.of("getExecution", reading));
        ToolContext context =
                Stubs.of(ToolContext.class, Map.of("backend", backend, "timeLeft", Duration.ofSeconds(48)));

        StepVerifier.withVirtualTime(() -> new GetExecutionStatus(new WorkflowMapperImpl())
                        .call(new GetExecutionStatusInput().executionId("ex_1").waitSeconds(30), context))
                .thenAwait(Duration.ofSeconds(5))
                .then(() -> await().untilAsserted(() -> {
                    System.gc();
                    assertThat(replies).hasSizeGreaterThan(2).allMatch(reply -> reply.refersTo(null));
                }))
                .thenAwait(Duration.ofSeconds(25))
                .assertNext(output -> assertThat(output.getStatus()).isEqualTo("running"))
                .verifyComplete();
    }
}
