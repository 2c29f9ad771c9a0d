package dev.chartermcp.embedded.ignitionrag.executors;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.embedded.ignitionrag.Reply;
import dev.chartermcp.embedded.ignitionrag.TenantClient;
import dev.chartermcp.embedded.ignitionrag.TestBackend;
import dev.chartermcp.embedded.ignitionrag.workflows.Flow;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class SemanticCacheTest {
    private final TenantClient client = TestBackend.shared().newTenant();

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            {}                | {'query':'Comment puis-je activer le renouvellement automatique de mon abonnement annuel depuis mon espace client ?'} | {'query':'Comment puis-je désactiver le renouvellement automatique de mon abonnement annuel depuis mon espace client ?'}
            {}                | {'query':'鳗鱼饭'}                         | {'query':'狐狸窝'}
            {}                | {'query':'My balance?','customer':'ann'}  | {'query':'My balance?','customer':'bob'}
            {}                | {'query':'My balance?'}                   | {'query':'My balance?','customer':null}
            {'threshold':0.8} | {'query':'My balance?','customer':'ann'}  | {'query':'My balance?','customer':'bob'}
            {'threshold':0.8} | {'query':'鳗鱼饭'}                         | {'query':'狐狸窝'}
            {'threshold':0.8} | {'query':'Where is order 1041?'}          | {'query':'Where is order 1042?'}
            {'threshold':0.8} | {'query':'It was 👍'}                      | {'query':'It was 👎'}""")
    void anotherQuestionOrOtherInputMisses(String config, String first, String second) {
        Flow flow = cached(config);
        JsonNode answer = flow.result(first);

        assertThat(flow.result(second)).isNotEqualTo(answer);
        assertThat(flow.result(first)).isEqualTo(answer);
    }

    @Test
    void theOrderOfFieldsAndTheFormOfAnAccentDoNotCount() {
        Flow flow = cached("{}");

        assertThat(flow.result("{'query':'thé','who':{'a':1,'b':2},'z':0}"))
                .isEqualTo(flow.result("{'z':0,'who':{'b':2,'a':1},'query':' the\\u0301 '}"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            {}                                | false
            {'similar':true}                  | true
            {'threshold':0.9}                 | true
            {'threshold':0.9,'similar':false} | false""")
    void similarityIsAskedFor(String config, boolean hits) {
        Flow flow = cached(config);

        assertThat(flow.result("{'query':'Where do bikes go?'}").equals(flow.result("{'query':'where do bikes go?'}")))
                .isEqualTo(hits);
    }

    @Test
    void anAnswerDoesNotOutliveTheDocumentsBehindIt() {
        String collection = client.newCollection();
        Flow flow = Flow.manual(client)
                .node("cache", "rag.semantic_cache", "{}")
                .node("search", "rag.bm25", "{'collectionId':'%s'}".formatted(collection))
                .join("start cache:miss search end", "cache:hit end");
        Supplier<List<String>> answer = () -> flow.result("{'query':'deposit'}").findValuesAsString("content");

        assertThat(answer.get()).isEmpty();
        client.ingest(collection, "terms.txt", "The deposit is 50 euros.").ok();
        assertThat(answer.get()).containsExactly("The deposit is 50 euros.");
        JsonNode corrected = client.ingest(collection, "terms.txt", "The deposit is 80 euros.")
                .ok();
        assertThat(answer.get()).containsExactly("The deposit is 80 euros.");
        client.delete("/collections/%s/documents/%s"
                        .formatted(collection, corrected.path("documentId").asString()))
                .ok();
        assertThat(answer.get()).isEmpty();
    }

    @Test
    void aChangeToWhatARunCanUseMissesAndOneElsewhereDoesNot() {
        String collection = client.newCollection();
        Map<String, String> named = Map.of("name", "First");
        String agent = client.post("/agents", named).ok().path("id").asString();
        String skill = client.post("/agents/skills", named).ok().path("id").asString();
        String tool = Flow.of(client).node("call", "trigger.tool", "{}").id();
        Flow flow = cached("{}");
        List<Supplier<Reply>> changes = List.of(
                () -> client.put("/collections/" + collection + "/rag-config", "{\"retrieval\":{\"topK\":3}}"),
                () -> client.delete("/collections/" + collection),
                () -> client.patch("/agents/" + agent, Map.of("name", "Second")),
                () -> client.patch("/agents/skills/" + skill, Map.of("name", "Second")),
                () -> client.patch("/workflows/" + tool, Map.of("name", "Second")));

        for (Supplier<Reply> change : changes) {
            JsonNode answer = flow.result("{'query':'q'}");
            TestBackend.shared().newTenant().newCollection();
            cached("{}").id();
            assertThat(flow.result("{'query':'q'}")).isEqualTo(answer);
            change.get().ok();
            assertThat(flow.result("{'query':'q'}")).isNotEqualTo(answer);
        }
    }

    @Test
    void aRunWithAWarningIsNotRemembered() {
        Flow flow = cached("{}").node("idle", "transform.code", "{'code':'1'}").join("start idle");

        assertThat(flow.result("{'query':'q'}")).isNotEqualTo(flow.result("{'query':'q'}"));
    }

    @Test
    void itDoesNotGiveAWholeRunsResponseToOnePassOfALoop() {
        Flow.manual(client)
                .node("each", "logic.loop", "{}")
                .node("cache", "rag.semantic_cache", "{}")
                .join("start each:item cache", "each:done end")
                .failure("{'items':['a']}", "CACHE_IN_LOOP");
    }

    /** Answers with the id of the run that did the work. */
    private Flow cached(String config) {
        return Flow.manual(client)
                .node("cache", "rag.semantic_cache", config)
                .node("work", "transform.template", "{'template':'{{executionId}}'}")
                .join("start cache:miss work end", "cache:hit end");
    }
}
