package dev.chartermcp.embedded.ignitionrag.evaluations;

import static java.util.Objects.requireNonNullElse;

import dev.chartermcp.api.ignitionrag.model.CreateEvaluationRequest;
import dev.chartermcp.api.ignitionrag.model.EvaluatedQuery;
import dev.chartermcp.api.ignitionrag.model.Evaluation;
import dev.chartermcp.api.ignitionrag.model.EvaluationAggregate;
import dev.chartermcp.api.ignitionrag.model.Passage;
import dev.chartermcp.api.ignitionrag.model.RagConfig;
import dev.chartermcp.api.ignitionrag.model.Trace;
import dev.chartermcp.common.Json;
import dev.chartermcp.embedded.ApiException;
import dev.chartermcp.embedded.Blocking;
import dev.chartermcp.embedded.Failures;
import dev.chartermcp.embedded.ignitionrag.collections.CollectionStore;
import dev.chartermcp.embedded.ignitionrag.models.Models;
import dev.chartermcp.embedded.ignitionrag.retrieval.Retrieval;
import dev.chartermcp.embedded.ignitionrag.retrieval.Search;
import dev.chartermcp.embedded.ignitionrag.tenancy.Tenant;
import dev.chartermcp.embedded.ignitionrag.traces.Recording;
import dev.chartermcp.embedded.ignitionrag.traces.Traces;
import dev.chartermcp.embedded.llm.Llm;
import java.util.List;
import java.util.function.Function;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/** Starts evaluations and sees each to its end on a thread of its own. */
@Component
final class EvaluationRunner {
    private final EvaluationStore store;
    private final QuestionSets questionSets;
    private final CollectionStore collections;
    private final Retrieval retrieval;
    private final Models models;
    private final Traces traces;
    private volatile boolean stopping;

    EvaluationRunner(
            EvaluationStore store,
            QuestionSets questionSets,
            CollectionStore collections,
            Retrieval retrieval,
            Models models,
            Traces traces) {
        this.store = store;
        this.questionSets = questionSets;
        this.collections = collections;
        this.retrieval = retrieval;
        this.models = models;
        this.traces = traces;
    }

    Evaluation start(Tenant tenant, String collectionId, CreateEvaluationRequest request) {
        if (request.getNotifyEmail() != null && !request.getNotifyEmail().isBlank()) {
            throw ApiException.invalid(
                    "The embedded backend sends no mail. Leave notifyEmail out and poll get_evaluation.");
        }
        QuestionSets.QuestionSet set = questionSets.of(tenant, collectionId, request);
        RagConfig override = request.getRagConfigOverride();
        // Fixed now, so that a preset applied during the run does not change what it measures.
        RagConfig settings = collections
                .settings(tenant, collectionId)
                .with(requireNonNullElse(override, new RagConfig()))
                .whole();
        Evaluation queued = store.queue(tenant, collectionId, set, override, settings);
        Blocking.start(() -> run(
                tenant,
                queued.getId(),
                set,
                query -> retrieval
                        .search(tenant, collectionId, Search.of(query).overriding(settings))
                        .passages()));
        return queued;
    }

    /** What is under way is left for the next start to mark as failed. */
    @EventListener(ContextClosedEvent.class)
    void stop() {
        stopping = true;
    }

    private void run(Tenant tenant, String id, QuestionSets.QuestionSet set, Function<String, List<Passage>> search) {
        Recording trace = traces.start(
                tenant,
                new Trace()
                        .kind("evaluation")
                        .name("Evaluation " + id)
                        .input(Json.object().put("evaluationId", id)));
        try {
            Llm llm = models.configured() ? models.byDefault() : null;
            List<EvaluatedQuery> queries =
                    new Examiner(search, llm, trace, progress -> store.progress(tenant, id, progress)).examine(set);
            EvaluationAggregate aggregate = Aggregates.of(queries);
            trace.complete(aggregate);
            store.complete(tenant, id, aggregate, queries);
        } catch (RuntimeException thrown) {
            if (!stopping) {
                String error = Failures.explain(thrown).getMessage();
                store.fail(tenant, id, error);
                trace.fail(error);
            }
        }
    }
}
