package dev.chartermcp.embedded.ignitionrag.evaluations;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.chartermcp.api.ignitionrag.model.EvaluatedQuery;
import dev.chartermcp.api.ignitionrag.model.EvaluatedQuestion;
import dev.chartermcp.api.ignitionrag.model.EvaluationProgress;
import dev.chartermcp.api.ignitionrag.model.Passage;
import dev.chartermcp.embedded.ignitionrag.assist.Excerpts;
import dev.chartermcp.embedded.ignitionrag.assist.Grounding;
import dev.chartermcp.embedded.ignitionrag.assist.Judge;
import dev.chartermcp.embedded.ignitionrag.traces.Recording;
import dev.chartermcp.embedded.llm.Llm;
import dev.chartermcp.embedded.llm.Prompt;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Puts one evaluation's questions to retrieval and, if there is a model, has it answer and judge. */
record Examiner(
        Function<String, List<Passage>> search,
        @Nullable Llm llm,
        Recording trace,
        Consumer<EvaluationProgress> onProgress) {
    private static final int PREVIEW_LENGTH = 200;

    private record Attempt(EvaluatedQuestion question, List<Passage> passages, EvaluatedQuery result) {}

    List<EvaluatedQuery> examine(QuestionSets.QuestionSet set) {
        List<EvaluatedQuestion> questions = set.generated()
                ? phase(
                        "generating",
                        set.questions(),
                        question -> trace.span("llm", "Write a question", null, question))
                : set.questions().stream().map(Supplier::get).toList();
        List<Attempt> attempts = phase("running", questions, this::attempt);
        Llm judge = llm;
        return judge == null
                ? attempts.stream().map(Attempt::result).toList()
                : phase("judging", attempts, attempt -> judged(new Judge(judge), attempt));
    }

    private Attempt attempt(EvaluatedQuestion question) {
        String query = requireNonNull(question.getQuery());
        List<Passage> passages = trace.span("retrieval", "Retrieve", query, () -> search.apply(query));
        EvaluatedQuery result = new EvaluatedQuery()
                .question(question)
                .retrievedChunkIds(passages.stream()
                        .map(passage -> requireNonNull(passage.getId()))
                        .toList())
                .topResultPreview(texts(passages).stream()
                        .findFirst()
                        .map(text -> Excerpts.of(text, PREVIEW_LENGTH))
                        .orElse(null));
        Expectation.of(question).ifPresent(right -> {
            int misses = (int) passages.stream().takeWhile(right.negate()).count();
            boolean hit = misses < passages.size();
            result.retrievalHit(hit).retrievalRank(hit ? misses + 1 : null);
        });
        Llm model = llm;
        if (model != null) {
            long start = System.nanoTime();
            Prompt prompt = Prompt.of(query).system(Grounding.on(passages)).temperature(0.0);
            result.answer(trace.span(
                            "llm", "Answer", query, () -> model.complete(prompt).text()))
                    .answerLatencyMs((double) TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start));
        }
        return new Attempt(question, passages, result);
    }

    private EvaluatedQuery judged(Judge judge, Attempt attempt) {
        String query = requireNonNull(attempt.question().getQuery());
        String answer = requireNonNull(attempt.result().getAnswer());
        return attempt.result()
                .judge(trace.span(
                        "llm",
                        "Judge",
                        query,
                        () -> judge.marks(
                                query, attempt.question().getExpectedAnswer(), answer, texts(attempt.passages()))));
    }

    private <T, R> List<R> phase(String name, List<T> items, Function<T, R> step) {
        List<R> done = new ArrayList<>();
        for (T item : items) {
            onProgress.accept(
                    new EvaluationProgress().phase(name).current(done.size()).total(items.size()));
            done.add(step.apply(item));
        }
        return done;
    }

    private static List<String> texts(List<Passage> passages) {
        return passages.stream()
                .map(passage -> requireNonNullElse(passage.getContent(), ""))
                .toList();
    }
}
