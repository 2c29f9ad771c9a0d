package dev.chartermcp.embedded.ignitionrag.executors;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.embedded.ignitionrag.TenantClient;
import dev.chartermcp.embedded.ignitionrag.TestBackend;
import dev.chartermcp.embedded.ignitionrag.workflows.Flow;
import dev.chartermcp.embedded.ignitionrag.workflows.Site;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class HttpRequestsTest {
    private static final String FORM = "application/x-www-form-urlencoded";

    private final TenantClient client = TestBackend.shared().newTenant();

    @AutoClose
    private final Site site = new Site();

    @Test
    void aFormIsSentAsAForm() {
        JsonNode echo = post("'headers':{'content-type':'" + FORM
                        + "; charset=UTF-8'},'body':{'q':'{{q}}','n':0.5,'tags':'{{tags}}','none':null}")
                .result("{'q':'thé & a=b+c','tags':['x',true]}");

        assertThat(echo.at("/body/body").asString()).isEqualTo("q=th%C3%A9+%26+a%3Db%2Bc&n=0.5&tags=x&tags=true&none=");
        assertThat(echo.at("/body/type").asString()).startsWith(FORM);
    }

    @Test
    void textIsSentAsItIsUnderItsOwnType() throws Exception {
        Flow.of(client)
                .node("start", "trigger.manual", "{}")
                .node("xml", "transform.template", "{'template':'<a>{{n}}</a>'}")
                .node("send", "output.webhook", "{'url':'" + site.url("/") + "','headers':{'Content-Type':'text/xml'}}")
                .join("start xml send")
                .run("{'n':1}");

        assertThat(site.nextRequest().path("body").asString()).isEqualTo("<a>1</a>");
    }

    @ParameterizedTest
    @ValueSource(strings = {FORM, "multipart/form-data", "application/xml", "application/json; charset=UTF-16", "json"})
    void aValueThatDoesNotFitItsTypeIsNotSent(String type) {
        post("'headers':{'Content-Type':'" + type + "'}").failure("{'a':{'b':1}}", "INVALID_BODY");

        assertThat(site.wasCalled()).isFalse();
    }

    @Test
    void aHeaderIsATemplateWhoseValueStaysInItAndWhoseTextStaysSecret() {
        Flow flow = post("'headers':{'X-Token':'s3cret {{query}}'}");

        assertThat(flow.failure("{}", "TEMPLATE_FAILED")).contains("X-Token").doesNotContain("s3cret");
        flow.failure("{'query':'a\\r\\nX-Other: b'}", "INVALID_HEADER");
        flow.failure("{'query':'日本'}", "INVALID_HEADER");
        assertThat(site.wasCalled()).isFalse();
        assertThat(flow.result("{'query':'a b'}").at("/body/token").asString()).isEqualTo("s3cret a b");
        assertThat(post("'headers':{'X-Token':'{{#s3cret}}'}")
                        .validation()
                        .path("errors")
                        .toString())
                .contains("X-Token")
                .doesNotContain("s3cret");
    }

    @Test
    void aReplyThatIsNoTextIsNotPassedOffAsText() {
        JsonNode run = Flow.through(client, "tool.http", "{'url':'" + site.url("/image") + "'}")
                .run("{}");

        assertThat(run.at("/warnings/0").asString()).contains("not text");
    }

    private Flow post(String config) {
        return Flow.through(client, "tool.http", "{'url':'" + site.url("/") + "','method':'POST'," + config + "}");
    }
}
