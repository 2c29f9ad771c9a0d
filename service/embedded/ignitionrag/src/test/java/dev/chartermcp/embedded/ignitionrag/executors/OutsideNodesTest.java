package dev.chartermcp.embedded.ignitionrag.executors;

import static dev.chartermcp.embedded.ignitionrag.workflows.Flow.assertJson;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.chartermcp.embedded.ignitionrag.TenantClient;
import dev.chartermcp.embedded.ignitionrag.TestBackend;
import dev.chartermcp.embedded.ignitionrag.models.Equipped;
import dev.chartermcp.embedded.ignitionrag.workflows.Flow;
import dev.chartermcp.embedded.ignitionrag.workflows.Site;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class OutsideNodesTest {
    private final TenantClient client = TestBackend.shared().newTenant();

    @AutoClose
    private final Site site = new Site();

    @Test
    void toolHttpKeepsWhatItFillsInInsideItsPartOfTheRequest() {
        JsonNode response = Flow.through(client, "tool.http", """
                {'url':'%s','method':'POST','headers':{'X-Token':'t'},'body':{'n':'{{n}}','text':['is {{q}}',true]}}""".formatted(site.url("/find/{{{q}}}?n={{n}}")))
                .result("{'q':'a/b?c=\\' d','n':2}");

        assertThat(response.path("status").asInt()).isEqualTo(200);
        assertThat(response.at("/body/request").asString()).isEqualTo("POST /find/a%2Fb%3Fc%3D%22%20d?n=2");
        assertThat(response.at("/body/token").asString()).isEqualTo("t");
        assertThat(response.at("/body/body").asString()).isEqualTo("{\"n\":2,\"text\":[\"is a/b?c=\\\" d\",true]}");
    }

    @Test
    void toolHttpFailsOnAnErrorStatusUnlessToldNotTo() {
        String url = "'url':'" + site.url("/missing") + "'";
        assertThat(Flow.through(client, "tool.http", "{" + url + "}").failure("{}", "HTTP_ERROR"))
                .contains("404");
        assertThat(Flow.through(client, "tool.http", "{" + url + ",'failOnError':false}")
                        .result("{}")
                        .path("status")
                        .asInt())
                .isEqualTo(404);
    }

    @Test
    void outputWebhookPostsTheValue() throws Exception {
        assertJson(webhook(client).run("{'a':1}").path("output"), "{'webhook':{'status':200}}");
        assertThat(site.nextRequest().path("body").asString()).isEqualTo("{\"a\":1}");
    }

    @Test
    void noNodeReachesALoopbackServerThatTheOperatorHasNotAllowed() {
        try (TestBackend guarded = TestBackend.start(Map.of("OUTBOUND_ALLOWED_HOSTS", ""))) {
            TenantClient tenant = guarded.newTenant();
            Flow.through(tenant, "tool.http", "{'url':'" + site.url("/") + "'}").failure("{}", "URL_NOT_ALLOWED");
            webhook(tenant).failure("{}", "URL_NOT_ALLOWED");
        }
        assertThat(site.wasCalled()).isFalse();
    }

    @Test
    void outputStoreIngestsTheValue() {
        String collection = client.newCollection();
        JsonNode execution = Flow.of(client)
                .node("start", "trigger.manual", "{}")
                .node("text", "transform.template", "{'template':'The code word is {{word}}.'}")
                .node("keep", "output.store", "{'collectionId':'" + collection + "','filename':'{{word}}.txt'}")
                .join("start text keep")
                .run("{'word':'quince'}");

        JsonNode found = Flow.through(client, "rag.bm25", "{'collectionId':'" + collection + "'}")
                .result("{'query':'quince'}")
                .get(0);
        assertThat(found.path("source").asString()).isEqualTo("quince.txt");
        assertThat(found.path("documentId").asString())
                .isEqualTo(execution.at("/output/stored/documentId").asString());
    }

    @Test
    void toolWebSearchGivesResultsAsPassagesOrSaysWhatToSet() {
        JsonNode found = Flow.through(Equipped.newTenant(), "tool.web_search", "{'maxResults':1}")
                .result("{'query':'tides'}");
        assertThat(found.findValuesAsString("source")).containsExactly("https://one.example");
        assertThat(found.at("/0/content").asString()).contains("q=tides");
        assertThat(Flow.through(client, "tool.web_search", "{}").failure("{'query':'q'}", "WEB_SEARCH_NOT_CONFIGURED"))
                .contains("SEARXNG_URL");
    }

    @Test
    void toolCustomGivesTheOutputOfAnotherWorkflow() {
        String called =
                tool("transform.template", "{'template':'Hello {{query}}'}").id();
        assertJson(
                Flow.through(client, "tool.custom", "{'workflowId':'" + called + "'}")
                        .result("{'query':'Ada'}"),
                "{'result':'Hello Ada'}");
        Flow.through(client.strangers().get(1), "tool.custom", "{'workflowId':'" + called + "'}")
                .failure("{'query':'Ada'}", "NOT_FOUND");
    }

    @Test
    void aWorkflowThatCallsItselfIsStopped() {
        Flow flow = tool("tool.custom", "{'workflowId':'itself'}");
        String path = "/workflows/" + flow.id();
        client.patch(
                        path,
                        "{\"graph\":"
                                + client.get(path).ok().path("graph").toString().replace("itself", flow.id()) + "}")
                .ok();
        flow.failure("{'query':'q'}", "CALLS_TOO_DEEP");
    }

    @Test
    void cancellingARunCancelsTheWorkflowThatItCalled() throws Exception {
        String called = tool("tool.http", "{'url':'" + site.url("/slow") + "'}").id();
        String id = Flow.through(client, "tool.custom", "{'workflowId':'" + called + "'}")
                .start("{'query':'q'}");
        site.nextRequest();

        client.delete("/workflows/executions/" + id).ok();
        await().until(() -> client.get("/traces?status=cancelled").ok().size() == 2);
    }

    @Test
    void aCalledWorkflowsWarningsReachItsCaller() {
        String called = tool("transform.code", "{'code':'1'}").id();

        assertThat(Flow.through(client, "tool.custom", "{'workflowId':'" + called + "'}")
                        .run("{'query':'q'}")
                        .at("/warnings/0")
                        .asString())
                .contains("returned nothing");
    }

    private Flow tool(String type, String config) {
        return Flow.of(client)
                .node("t", "trigger.tool", "{'name':'t','description':'A tool.'}")
                .node("it", type, config)
                .node("end", "output.response", "{}")
                .join("t it end");
    }

    private Flow webhook(TenantClient tenant) {
        return Flow.of(tenant)
                .node("start", "trigger.manual", "{}")
                .node("send", "output.webhook", "{'url':'" + site.url("/") + "'}")
                .join("start send");
    }
}
