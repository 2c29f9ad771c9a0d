package dev.chartermcp.catalogues.ignitionrag.evaluation;

import dev.chartermcp.api.ignitionrag.client.EvaluationsClient;
import dev.chartermcp.api.ignitionrag.model.EvaluationDetail;
import dev.chartermcp.api.ignitionrag.tools.EvaluatedQuery;
import dev.chartermcp.api.ignitionrag.tools.EvaluationResult;
import dev.chartermcp.api.ignitionrag.tools.GetEvaluationInput;
import dev.chartermcp.api.ignitionrag.tools.GetEvaluationOutput;
import dev.chartermcp.api.ignitionrag.tools.GetEvaluationTool;
import dev.chartermcp.catalogues.ignitionrag.Deadlines;
import dev.chartermcp.spi.ToolContext;
import dev.chartermcp.spi.WorkStatus;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

public final class GetEvaluation implements GetEvaluationTool {

    private static final Duration PAUSE = Duration.ofMillis(500);

    private final EvaluationMapper mapper;

    GetEvaluation(EvaluationMapper mapper) {
        this.mapper = mapper;
    }

    @Override
    public Mono<GetEvaluationOutput> call(GetEvaluationInput input, ToolContext context) {
        EvaluationsClient backend = context.backend(EvaluationsClient.class);
        Flux<EvaluationDetail> readings = Mono.defer(() -> backend.getEvaluation(input.getEvaluationId()))
                .repeatWhen(done -> done.concatMap(reading -> Mono.delay(PAUSE)))
                .takeUntil(run -> WorkStatus.of(run.getStatus()).hasEnded());
        return Deadlines.latestWithin(input.getWaitSeconds(), context, readings)
                .map(mapper::toOutput)
                .map(whole -> "summary".equals(input.getView()) ? summarised(whole) : whole);
    }

    private static GetEvaluationOutput summarised(GetEvaluationOutput whole) {
        EvaluationResult result = whole.getResult();
        List<EvaluatedQuery> queries = result == null ? null : result.getQueries();
        if (result == null || queries == null) {
            return whole;
        }
        return whole.result(new EvaluationResult().aggregate(result.getAggregate()))
                .missed(queries.stream()
                        .filter(query -> Boolean.FALSE.equals(query.getRetrievalHit()))
                        .flatMap(query -> Stream.ofNullable(query.getQuestion()))
                        .flatMap(question -> Stream.ofNullable(question.getQuery()))
                        .toList());
    }
}
