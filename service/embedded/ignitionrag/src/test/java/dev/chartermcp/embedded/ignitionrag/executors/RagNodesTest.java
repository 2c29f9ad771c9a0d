package dev.chartermcp.embedded.ignitionrag.executors;

import static dev.chartermcp.embedded.ignitionrag.models.Equipped.MODEL;
import static dev.chartermcp.embedded.ignitionrag.workflows.Flow.assertJson;
import static dev.chartermcp.embedded.ignitionrag.workflows.Flow.json;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.embedded.ignitionrag.TenantClient;
import dev.chartermcp.embedded.ignitionrag.models.Equipped;
import dev.chartermcp.embedded.ignitionrag.workflows.Flow;
import dev.chartermcp.embedded.llm.ScriptedLlm;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class RagNodesTest {
    private static final String PASSAGES =
            "{'query':'Where do bikes go?','documents':['Rent is due monthly.','Bicycles are kept in the cellar.']}";

    private final TenantClient client = Equipped.newTenant();

    @Test
    void ragRetrieveKeepsToItsCountAndThresholdAndTheDefaultCollection() {
        String collection = Equipped.handbook(client);
        Flow one =
                Flow.through(client, "rag.retrieve", "{'topK':1}").with("defaultCollectionId", "'" + collection + "'");
        assertThat(sources(one, "notice period")).containsExactly("lease.md");
        assertThat(sources(
                        Flow.through(
                                client, "rag.retrieve", "{'collectionId':'" + collection + "','scoreThreshold':1}"),
                        "volcano"))
                .isEmpty();
        assertThat(one.failure("{'a':1}", "INVALID_NODE_INPUT")).contains("query", "fields [a]");
    }

    @Test
    void ragBm25FindsWordsAndNotMeaning() {
        Flow flow = search("rag.bm25", "");
        assertThat(sources(flow, "cellar")).containsExactly("rules.md");
        assertThat(sources(flow, "bike storage")).isEmpty();
    }

    @Test
    void ragHybridFindsMeaningToo() {
        assertThat(sources(search("rag.hybrid", ",'alpha':1,'topK':1"), "bike storage"))
                .containsExactly("rules.md");
    }

    @Test
    void ragContextualWidensAPassageWithItsNeighbours() {
        String collection = client.newCollection();
        String filler = " Nothing else is said here about anything in particular.".repeat(12);
        client.ingest(
                        collection,
                        "long.md",
                        Stream.of("Apples", "Bridges", "Comets", "Drums", "Engines")
                                .map(topic -> "# " + topic + "\n\n" + topic + " are the subject." + filler)
                                .collect(joining("\n\n")))
                .ok();
        MODEL.otherwise(request -> ScriptedLlm.Reply.text(
                json("{'text':'Comets','query':'Comets','filename':''}").toString()));

        JsonNode found = Flow.through(client, "rag.contextual", "{'collectionId':'" + collection + "','topK':1}")
                .result("{'query':'Comets'}");
        assertThat(found.at("/0/content").asString())
                .containsSubsequence("Bridges", "Comets", "Drums")
                .doesNotContain("Apples", "Engines");
    }

    @Test
    void ragRerankPutsTheClosestFirst() {
        assertThat(onPassages("rag.rerank", "{'topN':1}").findValuesAsString("content"))
                .containsExactly("Bicycles are kept in the cellar.");
    }

    @Test
    void ragLlmRerankFollowsTheModelsScores() {
        say("{'scores':[0.2,0.9]}");
        JsonNode ranked = onPassages("rag.llm_rerank", "{}");
        assertJson(
                ranked,
                "[{'content':'Bicycles are kept in the cellar.','score':0.9},{'content':'Rent is due monthly.','score':0.2}]");
    }

    @Test
    void ragQueryExpandAddsTermsUpToItsLimit() {
        say("{'texts':['bicycle','cycle','velo']}");
        assertJson(
                Flow.through(client, "rag.query_expand", "{'maxTerms':2}").result("{'query':'bike'}"),
                "'bike bicycle cycle'");
    }

    @Test
    void ragQueryRewriteGivesTheModelsWording() {
        say("{'text':'notice period'}");
        assertJson(
                Flow.through(client, "rag.query_rewrite", "{}").result("{'query':'um, leaving?'}"), "'notice period'");
        assertThat(MODEL.requests().get(0).text()).contains("um, leaving?");
    }

    @Test
    void ragHydeSearchesWithTheDraftInPlaceOfTheQuery() {
        say("{'text':'Bikes are stored in the basement.'}");
        assertThat(sources(search("rag.hyde", ",'topK':1"), "notice period")).containsExactly("rules.md");
    }

    @Test
    void ragMultiQueryFusesWhatEachWordingFinds() {
        say("{'texts':['bicycles','cellar']}");
        assertThat(sources(search("rag.multi_query", ",'topK':1,'count':2"), "notice period"))
                .containsExactly("rules.md");
    }

    @Test
    void ragSelfQuerySearchesOnlyTheFileThatTheQuestionNames() {
        say("{'query':'notice period for bicycles','filename':'rules.md'}");
        assertThat(sources(search("rag.self_query", ""), "What do the rules say of notice?"))
                .containsExactly("rules.md");
    }

    @Test
    void ragSemanticCacheAnswersASimilarQuestionUntilTheWorkflowChanges() {
        Flow flow = Flow.manual(client)
                .node("cache", "rag.semantic_cache", "{'threshold':0.8}")
                .node("work", "transform.template", "{'template':'for {{value}}'}")
                .join("start cache:miss work end", "cache:hit end");

        assertJson(flow.result("{'query':'How long is the notice period?'}"), "'for How long is the notice period?'");
        assertJson(
                flow.result("{'query':'What is the length of the notice period?'}"),
                "'for How long is the notice period?'");
        assertJson(flow.result("{'query':'Where do bikes go?'}"), "'for Where do bikes go?'");
        client.patch("/workflows/" + flow.id(), Map.of("name", "Edited")).ok();
        assertJson(flow.result("{'query':'where do bikes go'}"), "'for where do bikes go'");
    }

    @Test
    void evaluateRelevanceDoesNotPassTextsThatItCannotRead() {
        Flow.manual(client)
                .node("list", "transform.json", "{'path':'documents'}")
                .node("it", "evaluate.relevance", "{}")
                .join("start list documents>it end")
                .failure(
                        "{'query':'Сколько длится возврат?','documents':['Велосипеды в подвале.']}",
                        "UNSUPPORTED_SCRIPT");
    }

    @Test
    void evaluateRelevanceScoresEachPassage() {
        JsonNode evaluation = onPassages("evaluate.relevance", "{'threshold':0.9}");
        assertThat(evaluation.at("/scores/1").asDouble())
                .isGreaterThan(evaluation.path("score").asDouble());
        assertThat(evaluation.at("/scores/0").asDouble()).isLessThan(0.2);
        assertJson(evaluation.path("passed"), "false");
    }

    private JsonNode onPassages(String type, String config) {
        return Flow.manual(client)
                .node("list", "transform.json", "{'path':'documents'}")
                .node("it", type, config)
                .join("start list documents>it end")
                .result(PASSAGES);
    }

    private Flow search(String type, String moreConfig) {
        return Flow.through(client, type, "{'collectionId':'" + Equipped.handbook(client) + "'" + moreConfig + "}");
    }

    private static List<String> sources(Flow flow, String query) {
        return flow.result("{'query':'" + query + "'}").findValuesAsString("source");
    }

    private static void say(String answer) {
        MODEL.say(json(answer).toString());
    }
}
