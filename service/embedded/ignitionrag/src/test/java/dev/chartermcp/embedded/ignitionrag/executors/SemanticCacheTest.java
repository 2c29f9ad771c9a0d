package dev.chartermcp.embedded.ignitionrag.executors;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.embedded.ignitionrag.TenantClient;
import dev.chartermcp.embedded.ignitionrag.TestBackend;
import dev.chartermcp.embedded.ignitionrag.workflows.Flow;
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
