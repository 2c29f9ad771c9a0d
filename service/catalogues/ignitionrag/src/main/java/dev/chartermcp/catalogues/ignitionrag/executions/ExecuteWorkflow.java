package dev.chartermcp.catalogues.ignitionrag.executions;

import static java.util.Objects.requireNonNullElse;

import dev.chartermcp.api.ignitionrag.client.ExecutionsClient;
import dev.chartermcp.api.ignitionrag.model.ExecuteRequest;
import dev.chartermcp.api.ignitionrag.model.Execution;
import dev.chartermcp.api.ignitionrag.model.ExecutionStart;
import dev.chartermcp.api.ignitionrag.tools.ExecuteWorkflowInput;
import dev.chartermcp.api.ignitionrag.tools.ExecuteWorkflowOutput;
import dev.chartermcp.api.ignitionrag.tools.ExecuteWorkflowTool;
import dev.chartermcp.common.Json;
import dev.chartermcp.spi.ToolContext;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;

/** The public API answers only when a run has ended. A long one is looked for meanwhile, so that the caller can poll it. */
public final class ExecuteWorkflow implements ExecuteWorkflowTool {
    private static final Duration PATIENCE = Duration.ofSeconds(30);
    private static final Set<String> AT_WORK = Set.of("pending", "running");

    @Override
    public Mono<ExecuteWorkflowOutput> call(ExecuteWorkflowInput input, ToolContext context) {
        ExecutionsClient backend = context.backend(ExecutionsClient.class);
        var request = input.getInput() == null ? new ExecuteRequest() : new ExecuteRequest().input(input.getInput());
        Mono<ExecutionStart> found = Mono.delay(PATIENCE)
                .flatMap(late -> backend.listExecutions(input.getWorkflowId(), null))
                .mapNotNull(runs -> onlyOneAtWorkOn(requireNonNullElse(input.getInput(), Json.object()), runs))
                .onErrorComplete()
                .switchIfEmpty(Mono.never());
        return Mono.firstWithSignal(backend.executeWorkflow(input.getWorkflowId(), request), found)
                .map(start -> Json.MAPPER
                        .convertValue(start, ExecuteWorkflowOutput.class)
                        .success(true));
    }

    /** With several there is no telling which is ours, and the call goes on waiting. */
    private static @Nullable ExecutionStart onlyOneAtWorkOn(JsonNode input, List<Execution> runs) {
        List<Execution> candidates = runs.stream()
                .filter(run -> AT_WORK.contains(run.getStatus()))
                .filter(run -> run.getInput() == null || run.getInput().isNull() || input.equals(run.getInput()))
                .toList();
        return candidates.size() == 1
                ? new ExecutionStart()
                        .executionId(candidates.get(0).getId())
                        .status(candidates.get(0).getStatus())
                : null;
    }
}
