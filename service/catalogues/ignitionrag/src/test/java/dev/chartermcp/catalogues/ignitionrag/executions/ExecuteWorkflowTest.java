package dev.chartermcp.catalogues.ignitionrag.executions;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.api.ignitionrag.client.ExecutionsClient;
import dev.chartermcp.api.ignitionrag.model.Execution;
import dev.chartermcp.api.ignitionrag.tools.ExecuteWorkflowInput;
import dev.chartermcp.api.ignitionrag.tools.ExecuteWorkflowOutput;
import dev.chartermcp.catalogues.ignitionrag.Stubs;
import dev.chartermcp.common.Json;
import dev.chartermcp.spi.ToolContext;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import reactor.core.publisher.Mono;
import reactor.test.StepVerifier;

/** A backend that answers only when the run has ended, and a run that outlasts the call. */
class ExecuteWorkflowTest {

    @Test
    void theRunIsFoundByItsInput() {
        StepVerifier.withVirtualTime(() -> execute(
                        run("other", "running", "theirs"),
                        run("ours", "running", "mine"),
                        run("old", "completed", "mine")))
                .thenAwait(Duration.ofSeconds(31))
                .assertNext(output -> assertThat(output.getExecutionId()).isEqualTo("ours"))
                .expectComplete()
                .verify(Duration.ofSeconds(20));
    }

    @Test
    void noneIsGuessedAmongTwo() {
        StepVerifier.withVirtualTime(() -> execute(run("one", "running", "mine"), run("two", "pending", "mine")))
                .expectSubscription()
                .expectNoEvent(Duration.ofSeconds(48))
                .thenCancel()
                .verify(Duration.ofSeconds(20));
    }

    private static Execution run(String id, String status, String query) {
        return new Execution().id(id).status(status).input(Json.object().put("query", query));
    }

    private static Mono<ExecuteWorkflowOutput> execute(Execution... runs) {
        ExecutionsClient backend = Stubs.of(
                ExecutionsClient.class,
                Map.of("executeWorkflow", Mono.never(), "listExecutions", Mono.just(List.of(runs))));
        return new ExecuteWorkflow()
                .call(
                        new ExecuteWorkflowInput()
                                .workflowId("w")
                                .input(Json.object().put("query", "mine")),
                        Stubs.of(ToolContext.class, Map.of("backend", backend)));
    }
}
