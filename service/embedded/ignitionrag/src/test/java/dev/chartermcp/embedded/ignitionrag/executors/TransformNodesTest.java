package dev.chartermcp.embedded.ignitionrag.executors;

import static dev.chartermcp.embedded.ignitionrag.workflows.Flow.assertJson;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.chartermcp.embedded.ignitionrag.TenantClient;
import dev.chartermcp.embedded.ignitionrag.TestBackend;
import dev.chartermcp.embedded.ignitionrag.workflows.Flow;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class TransformNodesTest {
    private final TenantClient client = TestBackend.shared().newTenant();

    @Test
    void transformTemplateFillsRepeatsAndLeavesValuesAsText() {
        Flow flow = Flow.through(client, "transform.template", """
                {'template':'{{name}} {{input.list.length}} {{list.0}} {{#list}}[{{.}}]{{/list}}{{#no}}!{{/no}}{{^none}}?{{/none}}{{none}} {{map}}'}""");
        assertThat(flow.result("{'name':'<b>{{list}}é','list':[1,'two'],'no':false,'none':null,'map':{'a':true}}")
                        .asString())
                .isEqualTo("<b>{{list}}é 2 1 [1][two]? {\"a\":true}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"{{name.class}}", "{{> other}}", "{{#l}}{{#l}}{{#l}}{{#l}}{{/l}}{{/l}}{{/l}}{{/l}}"})
    void aTemplateReachesNothingButItsDataAndEnds(String template) {
        Flow.through(client, "transform.template", "{'template':'" + template + "'}")
                .failure("{'name':'x','l':[" + "1,".repeat(999) + "1]}", "TEMPLATE_FAILED");
    }

    @Test
    void transformJsonExtractsParsesAndStringifies() {
        assertJson(json("{'path':'$.a[1].b'}").result("{'a':[0,{'b':'x'}]}"), "'x'");
        assertJson(json("{'operation':'parse','path':'1'}").result("{'text':'[1, [2]]'}"), "[2]");
        assertJson(json("{'operation':'stringify','path':'a'}").result("{'a':[1,2]}"), "'[1,2]'");
        assertThat(json("{'path':'nmae'}").failure("{'name':1}", "PATH_NOT_FOUND"))
                .endsWith("Did you mean \"name\"?");
        json("{'path':'$..name'}").failure("{'name':1,'a':{'name':2}}", "PATH_NOT_FOUND");
        json("{'operation':'parse'}").failure("{'text':'[1,'}", "INVALID_JSON");
    }

    @Test
    void transformFilterKeepsMatchingItemsUpToItsLimit() {
        Flow flow = Flow.through(
                client, "transform.filter", "{'expression':'item.score >= input.least && index != 2','limit':2}");
        assertJson(
                flow.result(
                        "{'least':0.5,'items':[{'score':0.1},{'score':1},{'score':0.9},{'score':0.5},{'score':0.7}]}"),
                "[{'score':1},{'score':0.5}]");
    }

    @Test
    void transformCodeReturnsWhatItsCodeDoes() {
        assertJson(
                code("return value.list.map(n => n * input.by).concat(await Promise.resolve(value.word))")
                        .result("{'list':[1,2],'by':3,'word':'é日本🙂'}"),
                "[3,6,'é日本🙂']");
    }

    @Test
    void toolCodeExecAlsoGivesTheLogs() {
        Flow flow = Flow.through(
                client, "tool.code_exec", "{'code':'console.log(`sum of`, value); return value.a + value.b;'}");
        JsonNode run = flow.result("{'a':1,'b':2}");
        assertThat(run.path("result").asInt()).isEqualTo(3);
        assertThat(run.at("/logs/0").asString()).isEqualTo("sum of {\"a\":1,\"b\":2}");
    }

    @Test
    void codeSeesNoHostAndNothingOfAnEarlierRun() {
        Flow flow = code(
                "const seen = [typeof fetch, typeof require, typeof process, typeof std, typeof left]; globalThis.left = 1; return [...new Set(seen)]");
        assertJson(flow.result("{}"), "['undefined']");
        assertJson(flow.result("{}"), "['undefined']");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            throw new Error(`no luck`)                                   | no luck
            return (                                                     | SyntaxError
            await new Promise(() => {})                                  | without a result
            const all = []; for (;;) all.push(new ArrayBuffer(1 << 20))  | memory
            const f = () => f() + 1; f()                                 | stack""")
    void faultyCodeFailsItsNodeWithTheCause(String source, String cause) {
        assertThat(code(source).failure("{}", "SCRIPT_FAILED")).contains(cause);
    }

    @Test
    void codeThatLoopsForEverFailsItsOwnNodeAndLeavesNoThread() {
        Flow.through(client, "transform.code", "{'code':'for (;;) try { for (;;); } catch (e) {}','timeoutMs':200}")
                .failure("{}", "SCRIPT_TIMED_OUT");

        await().until(() -> Thread.getAllStackTraces().keySet().stream()
                .noneMatch(thread -> thread.getName().startsWith("script-")));
        assertJson(code("return 1").result("{}"), "1");
    }

    private Flow json(String config) {
        return Flow.through(client, "transform.json", config);
    }

    private Flow code(String source) {
        return Flow.through(client, "transform.code", "{'code':'" + source + "','timeoutMs':30000}");
    }
}
