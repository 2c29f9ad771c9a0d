package dev.chartermcp.embedded.ignitionrag.evaluations;

import static java.util.Objects.requireNonNullElse;

import dev.chartermcp.api.ignitionrag.model.EvaluatedQuery;
import dev.chartermcp.api.ignitionrag.model.Evaluation;
import dev.chartermcp.api.ignitionrag.model.EvaluationAggregate;
import dev.chartermcp.api.ignitionrag.model.EvaluationDetail;
import dev.chartermcp.api.ignitionrag.model.EvaluationProgress;
import dev.chartermcp.api.ignitionrag.model.EvaluationResult;
import dev.chartermcp.api.ignitionrag.model.RagConfig;
import dev.chartermcp.common.Json;
import dev.chartermcp.embedded.ApiException;
import dev.chartermcp.embedded.Ids;
import dev.chartermcp.embedded.Timestamps;
import dev.chartermcp.embedded.ignitionrag.collections.CollectionDeleted;
import dev.chartermcp.embedded.ignitionrag.stored.JsonTable;
import dev.chartermcp.embedded.ignitionrag.stored.Stored;
import dev.chartermcp.embedded.ignitionrag.tenancy.Tenant;
import dev.chartermcp.storage.Database;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;
import tools.jackson.databind.node.ObjectNode;

/** Evaluations and their results. One that was under way when the backend stopped reads as failed. */
@Component
final class EvaluationStore {
    private static final String UNDER_WAY = "body ->> 'status' IN ('queued', 'running')";
    private static final String OF_COLLECTION = "body ->> 'collectionId' = :collectionId";

    private final Database database;
    private final JsonTable<EvaluationDetail> table;

    EvaluationStore(Database database) {
        this.database = database;
        table = new JsonTable<>(database, "evaluations", "Evaluation", EvaluationDetail.class);
        for (Stored<EvaluationDetail> left : table.where(UNDER_WAY, Map.of())) {
            fail(left.owner(), left.value().getId(), "The backend stopped during this evaluation. Start it again.");
        }
    }

    EvaluationDetail require(Tenant tenant, String id) {
        return table.require(tenant, id).value();
    }

    List<Evaluation> newest(Tenant tenant, String collectionId) {
        var parameters = new HashMap<String, Object>(tenant.params());
        parameters.put("collectionId", collectionId);
        return table
                .where(OF_COLLECTION + " AND " + Tenant.VISIBLE + " ORDER BY rowid DESC LIMIT 20", parameters)
                .stream()
                .map(stored -> summary(stored.value()))
                .toList();
    }

    Evaluation queue(
            Tenant tenant,
            String collectionId,
            QuestionSets.QuestionSet set,
            @Nullable RagConfig override,
            RagConfig settings) {
        return database.transaction(() -> {
            for (Stored<EvaluationDetail> stored : table.where(UNDER_WAY, Map.of())) {
                EvaluationDetail other = stored.value();
                if (collectionId.equals(other.getCollectionId())) {
                    throw new ApiException(
                                    409,
                                    "CONFLICT",
                                    "An evaluation of this collection is in progress. Wait for it to end.")
                            .with("evaluationId", other.getId())
                            .with("status", other.getStatus());
                }
            }
            String id = Ids.next("eval");
            return summary(table.insert(
                    tenant,
                    id,
                    new EvaluationDetail()
                            .id(id)
                            .collectionId(collectionId)
                            .status("queued")
                            .numQuestions(set.questions().size())
                            .parentEvaluationId(set.parentId())
                            .ragConfigOverride(override == null ? null : Json.MAPPER.valueToTree(override))
                            .ragConfig(Json.MAPPER.valueToTree(settings))
                            .createdAt(Timestamps.now())));
        });
    }

    void progress(Tenant tenant, String id, EvaluationProgress progress) {
        table.update(
                tenant,
                id,
                null,
                run -> run.status("running")
                        .progress(progress)
                        .startedAt(requireNonNullElse(run.getStartedAt(), Timestamps.now())));
    }

    void complete(Tenant tenant, String id, EvaluationAggregate aggregate, List<EvaluatedQuery> queries) {
        end(
                tenant,
                id,
                run -> run.status("completed")
                        .numQuestions(queries.size())
                        .score(aggregate.getScore())
                        .retrievalHitRate(aggregate.getRetrievalHitRate())
                        .avgJudgeOverall(aggregate.getAvgJudgeOverall())
                        .result(new EvaluationResult().aggregate(aggregate).queries(queries)));
    }

    void fail(Tenant tenant, String id, String error) {
        if (table.find(tenant, id).isPresent()) {
            end(tenant, id, run -> run.status("failed").error(error));
        }
    }

    /** One that is under way stops at its next question. */
    @EventListener
    void forget(CollectionDeleted collection) {
        database.jdbc()
                .sql("DELETE FROM evaluations WHERE " + OF_COLLECTION)
                .param("collectionId", collection.id())
                .update();
    }

    private void end(Tenant tenant, String id, UnaryOperator<EvaluationDetail> outcome) {
        table.update(tenant, id, null, run -> outcome.apply(run).progress(null).completedAt(Timestamps.now()));
    }

    private static Evaluation summary(EvaluationDetail detail) {
        return Json.MAPPER.treeToValue(
                Json.MAPPER.<ObjectNode>valueToTree(detail).without("result"), Evaluation.class);
    }
}
