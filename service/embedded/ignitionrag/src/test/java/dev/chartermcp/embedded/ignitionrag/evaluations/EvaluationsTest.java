package dev.chartermcp.embedded.ignitionrag.evaluations;

import static dev.chartermcp.embedded.ignitionrag.models.Equipped.MODEL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.chartermcp.embedded.ignitionrag.Reply;
import dev.chartermcp.embedded.ignitionrag.TenantClient;
import dev.chartermcp.embedded.ignitionrag.TestBackend;
import dev.chartermcp.embedded.ignitionrag.models.Equipped;
import dev.chartermcp.embedded.llm.ScriptedLlm;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class EvaluationsTest {
    private static final List<Map<String, ?>> GOLDEN = List.of(
            Map.of("query", "What is the notice period?", "expectedKeywords", List.of("three months")),
            Map.of("query", "Is the notice period three months for bicycles?", "expectedAnswer", "In the cellar"),
            Map.of("query", "Are pets allowed?", "expectedKeywords", List.of("pets")),
            Map.of("query", "Anything else?"));

    private TenantClient client = TestBackend.shared().newTenant();
    private String evaluations;

    @Test
    void aGoldenSetMeasuresHitsAndRanksWithNoModel() {
        handbook();

        JsonNode run = evaluate(Map.of("goldenSet", GOLDEN));

        assertThat(run.at("/result/queries"))
                .extracting(query -> query.path("retrievalRank").asInt(0))
                .containsExactly(1, 2, 0, 0);
        assertThat(run.at("/result/queries/3").hasNonNull("retrievalHit")).isFalse();
        assertThat(run.path("retrievalHitRate").asDouble()).isEqualTo(0.6667);
        assertThat(run.at("/result/aggregate/avgRetrievalRank").asDouble()).isEqualTo(1.5);
        assertThat(run.path("score").asDouble()).isEqualTo(50);
        assertThat(run.hasNonNull("avgJudgeOverall")).isFalse();
        for (TenantClient stranger : client.strangers()) {
            stranger.get("/evaluations/" + run.path("id").asString()).refused(404, "NOT_FOUND");
            stranger.get(evaluations).refused(404, "NOT_FOUND");
        }
    }

    @Test
    void anInheritedRunAsksTheSameQuestionsUnderOtherSettings() {
        handbook();
        String parentId = evaluate(Map.of("goldenSet", GOLDEN)).path("id").asString();

        JsonNode run = evaluate(Map.of(
                "inheritFromEvaluationId",
                parentId,
                "ragConfigOverride",
                Map.of("retrieval", Map.of("topK", 1), "reranking", Map.of("topN", 1))));

        assertThat(run.path("retrievalHitRate").asDouble()).isEqualTo(0.3333);
        JsonNode listed = client.get(evaluations).ok().path("evaluations");
        assertThat(listed.findValuesAsString("id"))
                .containsExactly(run.path("id").asString(), parentId);
        assertThat(listed.at("/0/parentEvaluationId").asString()).isEqualTo(parentId);
        assertThat(listed.at("/0/ragConfigOverride/reranking/topN").asInt()).isEqualTo(1);
        assertThat(listed.path(1).hasNonNull("ragConfigOverride")).isFalse();
        assertThat(listed)
                .extracting(each -> each.at("/ragConfig/reranking/topN").asInt())
                .containsExactly(1, 5);
    }

    @Test
    void aQuestionMayNameItsSource() {
        String collection = client.newCollection();
        evaluations = "/collections/" + collection + "/evaluations";
        client.ingest(collection, "refund.md", "A refund takes 14 days.").ok();
        client.ingest(collection, "fees.md", "There is no fee for a refund.").ok();
        String query = "How many days does a refund take?";

        JsonNode run = evaluate(Map.of("goldenSet", List.of(Map.of("query", query, "expectedSource", "fees.md"))));

        assertThat(run.at("/result/queries/0/retrievalRank").asInt()).isEqualTo(2);
        assertThat(client.post(
                                evaluations,
                                Map.of("goldenSet", List.of(Map.of("query", query, "expectedSource", "fee.md"))))
                        .refused(400, "VALIDATION_ERROR"))
                .contains("fee.md");
    }

    @Test
    void evaluationsGoWithTheirCollection() {
        handbook();
        String id = evaluate(Map.of("goldenSet", GOLDEN)).path("id").asString();

        client.delete(evaluations.replace("/evaluations", "")).ok();

        client.get("/evaluations/" + id).refused(404, "NOT_FOUND");
    }

    @Test
    void refusesWhatItCouldNotMeasure() {
        handbook();

        assertThat(client.post(evaluations, Map.of()).refused(400, "LLM_NOT_CONFIGURED"))
                .contains("goldenSet");
        assertThat(client.post(evaluations, Map.of("goldenSet", GOLDEN.subList(3, 4)))
                        .refused(400, "VALIDATION_ERROR"))
                .contains("expectedKeywords");
        assertThat(client.post(evaluations, Map.of("goldenSet", GOLDEN, "notifyEmail", "a@example.com"))
                        .refused(400, "VALIDATION_ERROR"))
                .contains("no mail");
        client.post(evaluations, Map.of("inheritFromEvaluationId", "none")).refused(404, "NOT_FOUND");
        assertThat(client.get(evaluations).ok().path("evaluations")).isEmpty();
    }

    @Test
    void aModelWritesAnswersAndJudgesQuestions() {
        client = Equipped.newTenant();
        handbook();
        MODEL.otherwise(request -> ScriptedLlm.Reply.text(
                switch (request.body()
                        .at("/response_format/json_schema/schema/required/0")
                        .asString("")) {
                    case "question" ->
                        "{\"question\": \"%s\", \"answer\": \"So.\"}"
                                .formatted(
                                        request.lastMessage().contains("notice")
                                                ? "How much notice?"
                                                : "Where do bicycles go?");
                    case "reasoning" ->
                        "{\"reasoning\": \"Thin.\", \"correctness\": 5, \"completeness\": 3, \"groundedness\": 4}";
                    default -> "An answer.";
                }));

        JsonNode run = evaluate(Map.of("numQuestions", 5));

        assertThat(run.path("numQuestions").asInt()).isEqualTo(2);
        assertThat(run.at("/result/queries/0/answer").asString()).isEqualTo("An answer.");
        assertThat(run.path("avgJudgeOverall").asDouble()).isEqualTo(4);
        assertThat(run.path("score").asDouble()).isEqualTo(87.5);
    }

    @Test
    void aFailingModelFailsTheRun() {
        client = Equipped.newTenant();
        handbook();
        MODEL.fail(429, "{}");

        JsonNode run = evaluate(Map.of("goldenSet", GOLDEN));

        assertThat(run.path("error").asString()).contains("HTTP 429");
        assertThat(run.hasNonNull("score")).isFalse();
    }

    @Test
    void oneRunsAtATimeAndAnInterruptedOneReadsAsFailed() {
        client = Equipped.newTenant();
        handbook();
        MODEL.then(ScriptedLlm.Reply.text("Too late.").after(new CountDownLatch(1)));
        String id = client.post(evaluations, Map.of("goldenSet", GOLDEN))
                .ok()
                .path("id")
                .asString();
        await().until(() -> !MODEL.requests().isEmpty());

        Reply second = client.post(evaluations, Map.of("goldenSet", GOLDEN));
        second.refused(409, "CONFLICT");
        assertThat(second.body().path("evaluationId").asString()).isEqualTo(id);
        assertThat(client.get("/evaluations/" + id).ok().at("/progress/phase").asString())
                .isEqualTo("running");

        Equipped.BACKEND.restart();

        assertThat(client.get("/evaluations/" + id).ok().path("status").asString())
                .isEqualTo("failed");
        assertThat(evaluate(Map.of("goldenSet", GOLDEN)).path("id").asString()).isNotEqualTo(id);
    }

    private JsonNode evaluate(Map<String, ?> request) {
        String path = "/evaluations/"
                + client.post(evaluations, request).ok().path("id").asString();
        return await().atMost(Duration.ofMinutes(1))
                .until(() -> client.get(path).ok(), run -> run.hasNonNull("completedAt"));
    }

    private void handbook() {
        evaluations = "/collections/" + Equipped.handbook(client) + "/evaluations";
    }
}
