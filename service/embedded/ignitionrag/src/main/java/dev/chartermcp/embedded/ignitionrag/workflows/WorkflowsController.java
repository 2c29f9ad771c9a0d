package dev.chartermcp.embedded.ignitionrag.workflows;

import dev.chartermcp.api.ignitionrag.model.CreateWorkflowRequest;
import dev.chartermcp.api.ignitionrag.model.Deletion;
import dev.chartermcp.api.ignitionrag.model.UpdateWorkflowRequest;
import dev.chartermcp.api.ignitionrag.model.Validation;
import dev.chartermcp.api.ignitionrag.model.Workflow;
import dev.chartermcp.api.ignitionrag.model.WorkflowGraph;
import dev.chartermcp.api.ignitionrag.model.WorkflowSummary;
import dev.chartermcp.api.ignitionrag.server.WorkflowsApi;
import dev.chartermcp.common.Json;
import dev.chartermcp.embedded.ApiException;
import dev.chartermcp.embedded.ignitionrag.collections.CollectionStore;
import dev.chartermcp.embedded.ignitionrag.engine.Engine;
import dev.chartermcp.embedded.ignitionrag.tenancy.Tenant;
import dev.chartermcp.embedded.ignitionrag.tenancy.Tenants;
import dev.chartermcp.nodes.graph.Graph;
import dev.chartermcp.nodes.graph.Node;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

@RestController
final class WorkflowsController implements WorkflowsApi {
    private final WorkflowStore store;
    private final CollectionStore collections;
    private final Engine engine;

    WorkflowsController(WorkflowStore store, CollectionStore collections, Engine engine) {
        this.store = store;
        this.collections = collections;
        this.engine = engine;
    }

    @Override
    public Mono<List<WorkflowSummary>> listWorkflows(ServerWebExchange exchange) {
        return Tenants.call(store::list);
    }

    @Override
    public Mono<Workflow> createWorkflow(CreateWorkflowRequest request, ServerWebExchange exchange) {
        return Tenants.call(tenant -> {
            check(tenant, request.getDefaultCollectionId(), request.getGraph());
            return store.create(tenant, request);
        });
    }

    @Override
    public Mono<ResponseEntity<Workflow>> getWorkflow(String workflowId, ServerWebExchange exchange) {
        return Tenants.call(tenant -> store.read(tenant, workflowId).withEtag());
    }

    @Override
    public Mono<ResponseEntity<Workflow>> updateWorkflow(
            String workflowId, @Nullable String ifMatch, UpdateWorkflowRequest request, ServerWebExchange exchange) {
        return Tenants.call(tenant -> {
            check(tenant, request.getDefaultCollectionId(), request.getGraph());
            return store.update(tenant, workflowId, ifMatch, request).withEtag();
        });
    }

    @Override
    public Mono<Deletion> deleteWorkflow(String workflowId, ServerWebExchange exchange) {
        return Tenants.run(tenant -> store.delete(tenant, workflowId)).thenReturn(new Deletion().success(true));
    }

    @Override
    public Mono<Validation> validateWorkflow(String workflowId, ServerWebExchange exchange) {
        return Tenants.call(tenant -> Validations.of(engine.validate(tenant, store.require(tenant, workflowId))));
    }

    /** A graph may be unfinished when it is saved, but it may never hold a provider's key. */
    private void check(Tenant tenant, @Nullable String defaultCollectionId, @Nullable WorkflowGraph graph) {
        if (defaultCollectionId != null) {
            collections.require(tenant, defaultCollectionId);
        }
        for (Node node : Graph.of(Json.MAPPER.valueToTree(graph)).nodes()) {
            for (var field : node.config().properties()) {
                engine.registry()
                        .providerKey(node.type(), field.getKey(), field.getValue())
                        .ifPresent(problem -> {
                            throw new ApiException(
                                    400,
                                    problem.type(),
                                    problem.in(node.toString()).message());
                        });
            }
        }
    }
}
