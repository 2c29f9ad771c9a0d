package dev.chartermcp.embedded.ignitionrag.executors;

import static dev.chartermcp.embedded.ignitionrag.workflows.Flow.assertJson;
import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.embedded.ignitionrag.TenantClient;
import dev.chartermcp.embedded.ignitionrag.TestBackend;
import dev.chartermcp.embedded.ignitionrag.workflows.Flow;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class LogicNodesTest {
    private final TenantClient client = TestBackend.shared().newTenant();

    @Test
    void logicConditionRunsOneBranchAndSkipsTheOther() {
        Flow flow = Flow.manual(client)
                .node(
                        "if",
                        "logic.condition",
                        "{'expression':'value.n > 1.5 && input.tag.lowerAscii() == `a` && value.none == null'}")
                .node("yes", "transform.template", "{'template':'big'}")
                .node("no", "transform.template", "{'template':'small'}")
                .join("start if:true yes end", "if:false no end");

        assertJson(flow.result("{'n':2,'tag':'A','none':null}"), "'big'");
        JsonNode other = flow.run("{'n':1}");
        assertJson(other.path("output"), "{'result':'small'}");
        assertThat(other.at("/nodeStates/yes/status").asString()).isEqualTo("skipped");
        assertThat(flow.failure("{}", "EXPRESSION_FAILED")).contains("'n'", "has(value.field)");
    }

    @Test
    void anExpressionMaySearchAListButNotGrowWithoutBound() {
        assertJson(
                Flow.through(client, "transform.filter", "{'expression':'item.filter(n, n + 1 > 2).exists(n, n == 3)'}")
                        .result("{'items':[[1],[3]]}"),
                "[[3]]");
        for (String expression : List.of("[value].map(a, a + a) != []", "value" + " + value".repeat(7) + " != 1")) {
            Flow.through(client, "transform.filter", "{'expression':'" + expression + "'}")
                    .execute("{}")
                    .refused(400, "WORKFLOW_INVALID");
        }
    }

    @ParameterizedTest
    @CsvSource({"20, high", "5, low", "0, neither"})
    void logicSwitchTakesTheFirstCaseThatHolds(int n, String expected) {
        Flow flow = Flow.manual(client)
                .node(
                        "s",
                        "logic.switch",
                        "{'cases':[{'name':'high','expression':'value.n > 10'},{'name':'low','expression':'value.n > 0'}]}")
                .node("a", "transform.template", "{'template':'high'}")
                .node("b", "transform.template", "{'template':'low'}")
                .node("c", "transform.template", "{'template':'neither'}")
                .join("start s:high a end", "s:low b end", "s:default c end");
        assertThat(flow.result("{'n':" + n + "}").asString()).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            list   | [1] | [2,3]   | [[1],[2,3]]
            concat | [1] | [2,3]   | [1,2,3]
            object | {'x':1} | {'y':2} | {'x':1,'y':2}
            first  | 1   | 2       | 1""")
    void logicMergeJoinsBranchesInTheOrderOfItsEdges(String mode, String a, String b, String expected) {
        Flow flow = Flow.manual(client)
                .node("b", "transform.json", "{'path':'b'}")
                .node("a", "transform.json", "{'path':'a'}")
                .node("m", "logic.merge", "{'mode':'" + mode + "'}")
                .join("start b", "start a m", "b m end");
        assertJson(flow.result("{'a':" + a + ",'b':" + b + "}"), expected);
    }

    @Test
    void logicLoopCollectsThePassesThatReachTheEndOfItsBody() {
        Flow flow = Flow.manual(client)
                .node("each", "logic.loop", "{'maxIterations':3}")
                .node("if", "logic.condition", "{'expression':'item != `skip`'}")
                .node("say", "transform.template", "{'template':'{{index}}:{{value}}'}")
                .join("start each:item if:true say", "each:done end");

        assertJson(flow.result("{'words':['a','skip','c']}"), "['0:a','2:c']");
        assertJson(flow.result("{'items':[]}"), "[]");
        assertThat(flow.failure("{'items':[1,2,3,4]}", "TOO_MANY_ITEMS")).contains("4 items");
    }

    @Test
    void loopsNestAndAFailureInsideNamesTheInnerNode() {
        Flow flow = Flow.manual(client)
                .node("rows", "logic.loop", "{'maxIterations':1000}")
                .node("cells", "logic.loop", "{'maxIterations':1000}")
                .node("pick", "transform.json", "{'path':'v'}")
                .join("start rows:item cells:item pick", "rows:done end");

        assertJson(flow.result("{'items':[[{'v':1},{'v':2}],[{'v':3}]]}"), "[[1,2],[3]]");
        assertThat(flow.run("{'items':[[{'w':1}]]}").path("failedNodeId").asString())
                .isEqualTo("pick");
        String row = "[" + "{'v':1},".repeat(999) + "{'v':1}]";
        flow.failure("{'items':[" + (row + ",").repeat(10) + row + "]}", "RUN_TOO_LARGE");
    }

    @Test
    void outputResponseFillsItsOwnFieldAndInALoopAList() {
        Flow flow = Flow.manual(client)
                .node("each", "logic.loop", "{}")
                .node("seen", "output.response", "{'key':'seen'}")
                .join("start each:item seen", "each:done end");
        assertJson(flow.run("{'items':[7]}").path("output"), "{'seen':[7],'result':[7]}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            logic.switch    | {'cases':[{'name':'big','expression':'value.n > 1'}]} | big  | default
            logic.condition | {'expression':'value.n > 1'}                          | true | false""")
    void aBranchThatLeadsNowhereIsForeseenAndTheRunSaysWhyItGaveNothing(
            String type, String config, String connected, String loose) {
        Flow flow = Flow.manual(client).node("it", type, config).join("start it:" + connected + " end");

        assertThat(flow.validation().path("warnings"))
                .singleElement()
                .satisfies(warning ->
                        assertThat(warning.toString()).contains("UNCONNECTED_BRANCH", "connected to " + loose));
        assertThat(flow.run("{'n':0}").path("warnings").toString())
                .contains("(it)", "out of " + loose, "No output node ran");
        assertThat(flow.run("{'n':2}").has("warnings")).isFalse();
    }

    @Test
    void inALoopAConditionFiltersButASwitchThatDropsItemsSaysSoOnce() {
        Flow flow = Flow.manual(client)
                .node("each", "logic.loop", "{}")
                .node("if", "logic.condition", "{'expression':'item > 0'}")
                .node("s", "logic.switch", "{'cases':[{'name':'big','expression':'item > 5'}]}")
                .join("start each:item if:true s:big end");

        assertThat(flow.run("{'items':[0,9]}").has("warnings")).isFalse();
        assertThat(flow.run("{'items':[1,2,9]}").path("warnings")).hasSize(1);
        assertThat(flow.run("{'items':[]}").at("/warnings/0").asString()).contains("loop with no items");
    }
}
