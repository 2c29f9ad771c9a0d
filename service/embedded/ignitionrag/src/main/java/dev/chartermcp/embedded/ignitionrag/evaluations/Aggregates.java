package dev.chartermcp.embedded.ignitionrag.evaluations;

import dev.chartermcp.api.ignitionrag.model.EvaluatedQuery;
import dev.chartermcp.api.ignitionrag.model.EvaluationAggregate;
import dev.chartermcp.api.ignitionrag.model.Judgement;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Sums up an evaluation. A figure with nothing behind it is null, never 0. */
final class Aggregates {
    private Aggregates() {}

    static EvaluationAggregate of(List<EvaluatedQuery> queries) {
        List<EvaluatedQuery> checked = queries.stream()
                .filter(query -> query.getRetrievalHit() != null)
                .toList();
        List<Judgement> marks = queries.stream()
                .flatMap(query -> Stream.ofNullable(query.getJudge()))
                .toList();
        Double overall = mean(marks, Judgement::getOverall);
        Double reciprocalRank =
                mean(checked, query -> query.getRetrievalRank() == null ? 0 : 1.0 / query.getRetrievalRank());
        List<Double> halves = Stream.concat(
                        Stream.ofNullable(reciprocalRank),
                        Stream.ofNullable(overall).map(mark -> (mark - 1) / 4))
                .toList();
        return new EvaluationAggregate()
                .numQuestions(queries.size())
                .score(mean(halves, half -> half * 100))
                .retrievalHitRate(mean(checked, query -> query.getRetrievalRank() == null ? 0 : 1))
                .avgRetrievalRank(mean(checked, EvaluatedQuery::getRetrievalRank))
                .avgJudgeOverall(overall)
                .avgCorrectness(mean(marks, Judgement::getCorrectness))
                .avgCompleteness(mean(marks, Judgement::getCompleteness))
                .avgGroundedness(mean(marks, Judgement::getGroundedness))
                .avgAnswerLatencyMs(mean(queries, EvaluatedQuery::getAnswerLatencyMs));
    }

    private static <T> @Nullable Double mean(List<T> items, Function<T, @Nullable Number> value) {
        OptionalDouble mean = items.stream()
                .flatMap(item -> Stream.ofNullable(value.apply(item)))
                .mapToDouble(Number::doubleValue)
                .average();
        return mean.isPresent() ? Math.round(mean.getAsDouble() * 10_000) / 10_000.0 : null;
    }
}
