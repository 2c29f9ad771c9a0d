package dev.chartermcp.embedded.ignitionrag.evaluations;

import dev.chartermcp.api.ignitionrag.model.CreateEvaluationRequest;
import dev.chartermcp.api.ignitionrag.model.Evaluation;
import dev.chartermcp.api.ignitionrag.model.EvaluationDetail;
import dev.chartermcp.api.ignitionrag.model.EvaluationList;
import dev.chartermcp.api.ignitionrag.server.EvaluationsApi;
import dev.chartermcp.embedded.ignitionrag.collections.CollectionStore;
import dev.chartermcp.embedded.ignitionrag.tenancy.Tenants;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

@RestController
final class EvaluationsController implements EvaluationsApi {
    private final CollectionStore collections;
    private final EvaluationStore store;
    private final EvaluationRunner runner;

    EvaluationsController(CollectionStore collections, EvaluationStore store, EvaluationRunner runner) {
        this.collections = collections;
        this.store = store;
        this.runner = runner;
    }

    @Override
    public Mono<EvaluationList> listEvaluations(String collectionId, ServerWebExchange exchange) {
        return Tenants.call(tenant -> {
            collections.require(tenant, collectionId);
            return new EvaluationList().evaluations(store.newest(tenant, collectionId));
        });
    }

    @Override
    public Mono<Evaluation> createEvaluation(
            String collectionId, CreateEvaluationRequest request, ServerWebExchange exchange) {
        return Tenants.call(tenant -> {
            collections.require(tenant, collectionId);
            return runner.start(tenant, collectionId, request);
        });
    }

    @Override
    public Mono<EvaluationDetail> getEvaluation(String evaluationId, ServerWebExchange exchange) {
        return Tenants.call(tenant -> store.require(tenant, evaluationId));
    }
}
