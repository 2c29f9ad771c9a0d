package dev.chartermcp.catalogues.ignitionrag.evaluation;

import static java.util.Objects.requireNonNullElse;

import dev.chartermcp.api.ignitionrag.client.EvaluationsClient;
import dev.chartermcp.api.ignitionrag.tools.EvaluatedQuery;
import dev.chartermcp.api.ignitionrag.tools.EvaluationResult;
import dev.chartermcp.api.ignitionrag.tools.GetEvaluationInput;
import dev.chartermcp.api.ignitionrag.tools.GetEvaluationOutput;
import dev.chartermcp.api.ignitionrag.tools.GetEvaluationTool;
import dev.chartermcp.catalogues.ignitionrag.Deadlines;
import dev.chartermcp.spi.ToolContext;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import reactor.core.publisher.Mono;

public final class GetEvaluation implements GetEvaluationTool {
    private static final Set<String> UNDER_WAY = Set.of("queued", "pending", "running");
    private static final Duration PAUSE = Duration.ofMillis(500);

    private final EvaluationMapper mapper;

    GetEvaluation(EvaluationMapper mapper) {
        this.mapper = mapper;
    }

    @Override
    public Mono<GetEvaluationOutput> call(GetEvaluationInput input, ToolContext context) {
        EvaluationsClient backend = context.backend(EvaluationsClient.class);
        Duration asked = Duration.ofSeconds(requireNonNullElse(input.getWaitSeconds(), 0));
        return Mono.defer(() -> backend.getEvaluation(input.getEvaluationId()))
                .repeatWhen(readings -> readings.concatMap(reading -> Mono.delay(PAUSE)))
                .takeUntil(run -> !UNDER_WAY.contains(run.getStatus()))
                // The first reading is always waited for, so that there is something to answer with.
                .switchOnFirst((first, readings) -> {
                    Duration wait = Collections.min(List.of(asked, Deadlines.usable(context)));
                    return wait.isZero() ? readings.take(1) : readings.take(wait);
                })
                .last()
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
