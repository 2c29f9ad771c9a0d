package dev.chartermcp.nodes.validation;

import static dev.chartermcp.nodes.Graphs.LICENSE;
import static dev.chartermcp.nodes.Graphs.graph;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.chartermcp.nodes.graph.Graph;
import dev.chartermcp.nodes.graph.Node;
import dev.chartermcp.nodes.graph.Problem;
import dev.chartermcp.nodes.wiring.RunPlan;
import dev.chartermcp.nodes.wiring.Wiring;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GraphValidatorTest {
    @Test
    void anEmptyGraphLacksATriggerAndAnOutput() {
        assertThat(validate().errors())
                .extracting(Problem::type)
                .containsExactlyInAnyOrder("MISSING_TRIGGER", "MISSING_OUTPUT");
    }

    @Test
    void reportsEveryProblemAtOnceWithItsPlaceAndAFix() {
        Verdict verdict = validate(
                "t trigger.manual",
                "r rag.retrieve {'topK':0}",
                "k rag.bm25 {'collectionId':'c'}",
                "a logic.merge",
                "b logic.merge",
                "j transform.json",
                "x llm.chat {'apiKey':'k'}",
                "o output.response",
                "t > r",
                "r:documents > k:query",
                "t > a",
                "a > b",
                "b > a",
                "t > gone",
                "t:input > j:value",
                "r:documents > j:value");

        assertThat(verdict.errors())
                .extracting(Problem::type, Problem::nodeId, Problem::edgeId)
                .containsExactlyInAnyOrder(
                        tuple("INVALID_CONFIG", "r", null),
                        tuple("INVALID_CONFIG", "r", null),
                        tuple("PORT_TYPE_MISMATCH", null, "r-k"),
                        tuple("CYCLE", "a", null),
                        tuple("DANGLING_EDGE", null, "t-gone"),
                        tuple("PORT_ALREADY_CONNECTED", "j", "r-j"),
                        tuple("PROVIDER_KEY_IN_GRAPH", "x", null),
                        tuple("MISSING_INPUT", "o", null),
                        tuple("UNREACHABLE_NODE", "o", null));
        assertThat(verdict.warnings())
                .extracting(Problem::type, Problem::nodeId)
                .containsExactly(tuple("UNREACHABLE_NODE", "x"));
        assertThat(verdict.errors())
                .allSatisfy(problem -> assertThat(problem.fix()).isNotBlank());
    }

    @Test
    void whatAnotherProgramWroteIsOnlyWarnedAbout() {
        Verdict verdict = validate(
                "t start",
                "r rag.retrieve {'collection':'c'}",
                "f evaluate.faithfulness",
                "o output.response",
                "t:out > r:in",
                "r:docs > f:context",
                "f > o");

        assertThat(verdict.errors()).isEmpty();
        assertThat(verdict.warnings())
                .extracting(Problem::type)
                .contains(
                        "UNKNOWN_NODE_TYPE",
                        "UNKNOWN_PORT",
                        "UNKNOWN_CONFIG_FIELD",
                        "MISSING_TRIGGER",
                        "MISSING_INPUT");
        assertThat(verdict.warnings().toString())
                .contains("Did you mean \"documents\"?", "Did you mean \"collectionId\"?");
    }

    @Test
    void theWorkflowsDefaultCollectionStandsInForANodes() {
        Graph graph = graph("t trigger.manual", "r rag.retrieve", "o output.response", "t > r", "r > o");
        assertThat(new GraphValidator(LICENSE).validate(graph, null).valid()).isFalse();
        assertThat(new GraphValidator(LICENSE).validate(graph, "col").valid()).isTrue();
    }

    @Test
    void refusesRepeatedIdsAndCaseNames() {
        Verdict verdict = validate(
                "t trigger.manual",
                "t trigger.manual",
                "s logic.switch {'cases':[{'name':'default','expression':'true'}]}",
                "o output.response",
                "t > s",
                "t > o");
        assertThat(verdict.errors()).extracting(Problem::type).containsExactly("DUPLICATE_NODE_ID", "INVALID_CONFIG");
    }

    @Test
    void whatALoopsBodyReadsFromOutsideRunsBeforeTheLoop() {
        Graph graph = graph(
                "t trigger.manual",
                "l logic.loop",
                "a transform.json",
                "b transform.json",
                "m logic.merge",
                "o output.response",
                "t > l",
                "t > a",
                "a > b",
                "l:item > m",
                "b > m",
                "l:done > o");
        RunPlan plan = new RunPlan(new Wiring(LICENSE, graph));
        assertThat(plan.top()).extracting(Node::id).containsExactly("t", "a", "b", "l", "o");
        assertThat(plan.body(graph.node("l"))).extracting(Node::id).containsExactly("m");
    }

    @ParameterizedTest
    @ValueSource(strings = {"l:done > m", "k:item > m"})
    void refusesANodeThatIsBothInsideAndOutsideALoop(String edge) {
        Verdict verdict = validate(
                "t trigger.manual",
                "l logic.loop",
                "k logic.loop",
                "m logic.merge",
                "o output.response",
                "t > l",
                "t > k",
                "l:item > m",
                edge,
                "l:done > o");
        assertThat(verdict.errors()).extracting(Problem::type).containsExactly("INVALID_LOOP");
    }

    private static Verdict validate(String... lines) {
        return new GraphValidator(LICENSE).validate(graph(lines), null);
    }
}
