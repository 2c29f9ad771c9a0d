package dev.chartermcp.embedded.ignitionrag.executions;

import static java.util.Objects.requireNonNullElse;

import dev.chartermcp.api.ignitionrag.model.Cancellation;
import dev.chartermcp.api.ignitionrag.model.ExecuteRequest;
import dev.chartermcp.api.ignitionrag.model.Execution;
import dev.chartermcp.api.ignitionrag.model.ExecutionStart;
import dev.chartermcp.api.ignitionrag.server.ExecutionsApi;
import dev.chartermcp.common.Json;
import dev.chartermcp.common.JsonText;
import dev.chartermcp.embedded.ignitionrag.engine.Program;
import dev.chartermcp.embedded.ignitionrag.keys.PublicRoutes;
import dev.chartermcp.embedded.ignitionrag.tenancy.Tenants;
import dev.chartermcp.embedded.ignitionrag.workflows.WorkflowStore;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.codec.ServerSentEvent;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import tools.jackson.databind.node.ObjectNode;

@RestController
final class ExecutionsController implements ExecutionsApi {
    private final WorkflowStore workflows;
    private final ExecutionStore store;
    private final Executions executions;

    ExecutionsController(WorkflowStore workflows, ExecutionStore store, Executions executions) {
        this.workflows = workflows;
        this.store = store;
        this.executions = executions;
    }

    @Override
    public Mono<ExecutionStart> executeWorkflow(String workflowId, ExecuteRequest request, ServerWebExchange exchange) {
        ObjectNode input = requireNonNullElse(request.getInput(), Json.object());
        Mono<ExecutionStart> started = Tenants.call(tenant -> {
            Program program = workflows.require(tenant, workflowId);
            return executions
                    .start(tenant, program, program.manualEntries(), "manual", input)
                    .started();
        });
        return PublicRoutes.isOne(exchange) ? started.flatMap(run -> ended(run.getExecutionId())) : started;
    }

    /** A client that stops waiting leaves the run going. */
    private Mono<ExecutionStart> ended(String id) {
        return Tenants.call(tenant -> executions.events(tenant, id))
                .flatMapMany(events -> events)
                .then(Tenants.call(tenant -> store.require(tenant, id)))
                .map(run -> new ExecutionStart()
                        .executionId(id)
                        .status(run.getStatus())
                        .output(run.getOutput())
                        .error(run.getError())
                        .warnings(run.getWarnings()));
    }

    @Override
    public Mono<List<Execution>> listExecutions(
            String workflowId, @Nullable Integer limit, ServerWebExchange exchange) {
        return Tenants.call(tenant -> store.newest(
                tenant, workflows.require(tenant, workflowId).workflow().getId(), requireNonNullElse(limit, 20)));
    }

    @Override
    public Mono<Execution> getExecution(String executionId, ServerWebExchange exchange) {
        return Tenants.call(tenant -> store.require(tenant, executionId));
    }

    @Override
    public Mono<Cancellation> cancelExecution(String executionId, ServerWebExchange exchange) {
        return Tenants.call(tenant -> new Cancellation().cancelled(executions.cancel(tenant, executionId)));
    }

    @Override
    public Flux<ServerSentEvent<String>> streamExecutionEvents(String executionId, ServerWebExchange exchange) {
        return Tenants.call(tenant -> executions.events(tenant, executionId))
                .flatMapMany(events -> events)
                .map(event -> ServerSentEvent.builder(JsonText.of(event))
                        .event(event.getType())
                        .build());
    }
}
