package dev.chartermcp.embedded.ignitionrag.executors;

import static dev.chartermcp.embedded.ignitionrag.models.Equipped.MODEL;
import static dev.chartermcp.embedded.ignitionrag.models.Equipped.SPARE;
import static dev.chartermcp.embedded.ignitionrag.workflows.Flow.assertJson;
import static dev.chartermcp.embedded.ignitionrag.workflows.Flow.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.embedded.ignitionrag.TenantClient;
import dev.chartermcp.embedded.ignitionrag.TestBackend;
import dev.chartermcp.embedded.ignitionrag.models.Equipped;
import dev.chartermcp.embedded.ignitionrag.workflows.Flow;
import dev.chartermcp.embedded.llm.ScriptedLlm;
import java.util.List;
import org.junit.jupiter.api.Test;

class ModelNodesTest {
    private final TenantClient client = Equipped.newTenant();

    @Test
    void llmChatAnswersTheRunsQueryFromTheConnectedPassages() {
        MODEL.say("Three months.");
        Flow flow = Flow.manual(client)
                .node("find", "rag.bm25", "{'collectionId':'" + Equipped.handbook(client) + "'}")
                .node("chat", "llm.chat", "{'systemPrompt':'Be brief.','temperature':0.2}")
                .join("start find chat end");

        assertJson(flow.result("{'query':'notice period?'}"), "'Three months.'");
        ScriptedLlm.Request request = MODEL.requests().get(0);
        assertThat(request.text()).contains("Be brief.", "The notice period is three months.");
        assertThat(request.lastMessage()).isEqualTo("notice period?");
        assertThat(request.body().path("temperature").asDouble()).isEqualTo(0.2);
    }

    @Test
    void aNodeChoosesItsEndpointAndModelAndAPromptNeedsNoQuery() {
        SPARE.say("Bonjour");
        Flow flow = Flow.through(
                client, "llm.chat", "{'llmConfigId':'spare','model':'other','prompt':'Put {{word}} in {{language}}'}");

        assertJson(flow.result("{'word':'hello','language':'French'}"), "'Bonjour'");
        assertThat(SPARE.requests().get(0).lastMessage()).isEqualTo("Put hello in French");
        assertThat(SPARE.requests().get(0).body().path("model").asString()).isEqualTo("other");
    }

    @Test
    void llmStreamingSendsTheAnswerAsTokens() {
        MODEL.say("One two three.");
        Flow flow = Flow.through(client, "llm.streaming", "{}");
        String id = flow.start("{'query':'Count'}");

        List<String> tokens = flow.events(id).stream()
                .filter(event -> event.has("token"))
                .map(event -> event.path("token").asString())
                .toList();
        assertThat(tokens).hasSizeGreaterThan(1);
        assertThat(String.join("", tokens)).isEqualTo("One two three.");
        assertJson(flow.execution(id).path("output"), "{'result':'One two three.'}");
    }

    @Test
    void llmStructuredGivesOnlyAnAnswerThatFitsItsSchema() {
        MODEL.say("{\"topic\":5}");
        MODEL.say("{\"topic\":\"billing\"}");
        Flow flow = Flow.through(
                client, "llm.structured", "{'schema':{'type':'object','properties':{'topic':{'enum':['billing']}}}}");
        assertJson(flow.result("{'query':'My invoice'}"), "{'topic':'billing'}");
    }

    @Test
    void evaluateFaithfulnessGivesTheShareOfSupportedClaims() {
        MODEL.say(json("{'claims':[{'claim':'A','supported':true},{'claim':'B','supported':false}]}")
                .toString());
        Flow flow = Flow.manual(client)
                .node("list", "transform.json", "{'path':'sources'}")
                .node("it", "evaluate.faithfulness", "{}")
                .join("start list documents>it end", "start answer>it");

        assertJson(
                flow.result("{'answer':'A and B','sources':['A holds']}"),
                "{'score':0.5,'passed':false,'reason':'Not supported by the passages: B'}");
        assertThat(MODEL.requests().get(0).text()).contains("A and B", "A holds");
    }

    @Test
    void evaluateLlmJudgeGradesByItsCriteria() {
        MODEL.say(json("{'score':0.75,'reason':'Kind.'}").toString());
        Flow flow = Flow.manual(client)
                .node("it", "evaluate.llm_judge", "{'criteria':'Is polite'}")
                .join("start answer>it end");

        assertJson(flow.result("{'answer':'Thank you'}"), "{'score':0.75,'passed':true,'reason':'Kind.'}");
        assertThat(MODEL.requests().get(0).text()).contains("Is polite", "Thank you");
    }

    @Test
    void withoutAModelANodeFailsAndSaysWhatToSet() {
        Flow flow = Flow.through(TestBackend.shared().newTenant(), "llm.chat", "{}");
        assertThat(flow.failure("{'query':'q'}", "LLM_NOT_CONFIGURED")).contains("LLM_BASE_URL");
    }
}
