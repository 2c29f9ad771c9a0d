package dev.chartermcp.embedded.ignitionrag.evaluations;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import dev.chartermcp.api.ignitionrag.model.CreateEvaluationRequest;
import dev.chartermcp.api.ignitionrag.model.EvaluatedQuestion;
import dev.chartermcp.api.ignitionrag.model.EvaluationDetail;
import dev.chartermcp.api.ignitionrag.model.EvaluationResult;
import dev.chartermcp.api.ignitionrag.model.GoldenQuestion;
import dev.chartermcp.api.ignitionrag.model.Passage;
import dev.chartermcp.embedded.ApiException;
import dev.chartermcp.embedded.Ids;
import dev.chartermcp.embedded.ignitionrag.assist.Task;
import dev.chartermcp.embedded.ignitionrag.models.Models;
import dev.chartermcp.embedded.ignitionrag.retrieval.Retrieval;
import dev.chartermcp.embedded.ignitionrag.stored.Lists;
import dev.chartermcp.embedded.ignitionrag.tenancy.Tenant;
import dev.chartermcp.embedded.llm.LlmException;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Settles what an evaluation asks: a golden set, an earlier run's questions, or new ones written from passages. */
@Component
final class QuestionSets {
    private static final int DEFAULT_COUNT = 10;

    private static final Task WRITE = new Task("""
            Write one question that the passage answers, as someone who has not seen the passage would ask it, in \
            its language and in your own words. Give the answer too.""", """
            {"question": {"type": "string", "minLength": 1, "maxLength": 500}, "answer": {"type": "string"}}""");

    /** Each supplier gives one question. If they are {@code generated}, calling it asks a model. */
    record QuestionSet(
            List<Supplier<EvaluatedQuestion>> questions,
            boolean generated,
            @Nullable String parentId) {}

    private final EvaluationStore evaluations;
    private final Retrieval retrieval;
    private final Models models;

    QuestionSets(EvaluationStore evaluations, Retrieval retrieval, Models models) {
        this.evaluations = evaluations;
        this.retrieval = retrieval;
        this.models = models;
    }

    QuestionSet of(Tenant tenant, String collectionId, CreateEvaluationRequest request) {
        List<GoldenQuestion> golden = request.getGoldenSet();
        if (golden != null) {
            requireSources(golden, retrieval.filenames(tenant, collectionId));
            return given(golden.stream().map(QuestionSets::question).toList(), null);
        }
        String parentId = request.getInheritFromEvaluationId();
        if (parentId != null) {
            return given(
                    inherited(evaluations.require(tenant, parentId), retrieval.passages(tenant, collectionId)),
                    parentId);
        }
        if (!models.configured()) {
            ApiException missing = LlmException.notConfigured();
            throw new ApiException(
                    missing.status(),
                    missing.code(),
                    missing.getMessage() + " Or send a goldenSet, which needs no model.");
        }
        return generated(
                retrieval.passages(tenant, collectionId), requireNonNullElse(request.getNumQuestions(), DEFAULT_COUNT));
    }

    private QuestionSet given(List<EvaluatedQuestion> questions, @Nullable String parentId) {
        if (questions.stream()
                .anyMatch(
                        question -> requireNonNullElse(question.getQuery(), "").isBlank())) {
            throw ApiException.invalid("A query of the goldenSet is blank.");
        }
        if (!models.configured()
                && questions.stream()
                        .allMatch(question -> Expectation.of(question).isEmpty())) {
            throw ApiException.invalid(
                    "With no model to judge answers, there is nothing to measure. Give the questions expectedKeywords, an expectedAnswer or an expectedSource.");
        }
        return new QuestionSet(
                questions.stream()
                        .<Supplier<EvaluatedQuestion>>map(question -> () -> question)
                        .toList(),
                false,
                parentId);
    }

    /** A mistyped name would read as a failure of retrieval. */
    private static void requireSources(List<GoldenQuestion> golden, List<String> filenames) {
        for (GoldenQuestion question : golden) {
            String source = question.getExpectedSource();
            if (source != null && !filenames.contains(source.strip())) {
                throw ApiException.invalid(
                        "The expectedSource \"%s\" is the filename of no searched document. See list_collection_documents."
                                .formatted(source));
            }
        }
    }

    private static List<EvaluatedQuestion> inherited(EvaluationDetail parent, List<Passage> passages) {
        EvaluationResult result = parent.getResult();
        if (result == null) {
            throw ApiException.invalid(
                    "Only a completed evaluation has questions to inherit; that one is " + parent.getStatus() + ".");
        }
        Set<String> searched = passages.stream()
                .map(passage -> requireNonNull(passage.getId()))
                .collect(toSet());
        // In another collection, or once its document is replaced, a right passage is known by the expected answer.
        return Lists.orEmpty(result.getQueries()).stream()
                .map(query -> requireNonNull(query.getQuestion()))
                .map(question -> question.getSourceChunkId() == null || searched.contains(question.getSourceChunkId())
                        ? question
                        : question.sourceChunkId(null).sourceDocumentId(null))
                .toList();
    }

    /** One question from each of some passages spread evenly over the collection. */
    private QuestionSet generated(List<Passage> passages, int wanted) {
        if (passages.isEmpty()) {
            throw ApiException.invalid("The collection has no documents to write questions from. Ingest some first.");
        }
        int count = Math.min(wanted, passages.size());
        List<Supplier<EvaluatedQuestion>> questions = IntStream.range(0, count)
                .mapToObj(index -> passages.get((2 * index + 1) * passages.size() / (2 * count)))
                .<Supplier<EvaluatedQuestion>>map(passage -> () -> write(passage))
                .toList();
        return new QuestionSet(questions, true, null);
    }

    private EvaluatedQuestion write(Passage passage) {
        record Material(@Nullable String passage) {}
        record Written(String question, String answer) {}
        Written written = WRITE.ask(models.byDefault(), new Material(passage.getContent()), Written.class);
        return question(new GoldenQuestion().query(written.question()).expectedAnswer(written.answer()))
                .sourceChunkId(passage.getId())
                .sourceDocumentId(passage.getDocumentId());
    }

    private static EvaluatedQuestion question(GoldenQuestion golden) {
        String source = golden.getExpectedSource();
        return new EvaluatedQuestion()
                .expectedSource(source == null ? null : source.strip())
                .id(Ids.next("q"))
                .query(golden.getQuery())
                .expectedAnswer(golden.getExpectedAnswer())
                .expectedKeywords(golden.getExpectedKeywords());
    }
}
