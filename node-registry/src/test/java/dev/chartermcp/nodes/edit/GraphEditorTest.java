package dev.chartermcp.nodes.edit;

import static dev.chartermcp.nodes.Graphs.LICENSE;
import static dev.chartermcp.nodes.Graphs.SAAS;
import static dev.chartermcp.nodes.Graphs.graph;
import static dev.chartermcp.nodes.Graphs.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.assertj.core.api.Assertions.tuple;

import dev.chartermcp.nodes.NodeRegistry;
import dev.chartermcp.nodes.edit.Edit.AddNode;
import dev.chartermcp.nodes.edit.Edit.Connect;
import dev.chartermcp.nodes.edit.Edit.RemoveEdge;
import dev.chartermcp.nodes.edit.Edit.RemoveNode;
import dev.chartermcp.nodes.edit.Edit.UpdateNode;
import dev.chartermcp.nodes.graph.Edge;
import dev.chartermcp.nodes.graph.Graph;
import dev.chartermcp.nodes.graph.Node;
import dev.chartermcp.nodes.graph.Position;
import dev.chartermcp.nodes.graph.Problem;
import dev.chartermcp.nodes.graph.RefusedException;
import dev.chartermcp.nodes.validation.GraphValidator;
import dev.chartermcp.nodes.validation.Verdict;
import dev.chartermcp.nodes.view.Outline;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.node.ObjectNode;

class GraphEditorTest {
    private static final Graph EMPTY = Graph.of(null);

    @Test
    void theFirstWorkflowJoinsWithoutNamingPorts() {
        Edited edited = apply(
                EMPTY,
                add("t", "trigger.manual", "{}"),
                add("r", "rag.retrieve", "{'collectionId':'c'}"),
                add("o", "output.response", "{}"),
                connect("t", "r"),
                connect("r", "o"));

        assertThat(edited.changes().subList(3, 5))
                .extracting(Change::sourcePort, Change::targetPort)
                .containsExactly(tuple("input", "query"), tuple("documents", "value"));
        assertThat(new GraphValidator(LICENSE).validate(edited.graph(), null))
                .isEqualTo(new Verdict(List.of(), List.of()));
    }

    @Test
    void anEditKeepsEverythingThatItDoesNotChange() {
        String stored = """
                {'theme':'dark','nodes':[
                  {'id':'a','type':'vendor.x','position':{'x':1.50,'y':2,'z':9},'width':7,
                   'data':{'label':'A','icon':'i','config':{'big':12345678901234567890.10}}},
                  {'id':'b','type':'rag.retrieve','position':{'x':400,'y':0},
                   'data':{'label':'B','config':{'limit':%s,'topK':999}}}],
                 'edges':[{'id':'e','source':'a','target':'b','targetHandle':'in','data':{'animated':true}},
                          {'id':'lost','source':'a','target':'gone'}],
                 'viewport':{'zoom':0.8}}""";

        Edited edited = apply(Graph.of(json(stored.formatted(1))), update("b", "{'limit':2,'topK':999}"));

        assertThat(edited.graph().toJson().toString())
                .isEqualTo(json(stored.formatted(2)).toString());
    }

    @Test
    void aNodeOfAnUnknownTypeCanBeConnectedAndConfigured() {
        Edited edited = apply(
                graph("v vendor.x", "o output.response"), new Connect("v", "o", "out", null), update("v", "{'any':1}"));
        assertThat(edited.changes().get(0))
                .extracting(Change::sourcePort, Change::targetPort)
                .containsExactly("out", "value");
    }

    @Test
    @DisplayName("config values sent as strings are stored in their own types")
    void convertsConfigValues() {
        Graph graph = apply(
                        EMPTY,
                        add("h", "tool.http", "{'timeoutSeconds':'5','failOnError':'false','body':'{}','method':null}"))
                .graph();
        assertThat(graph.nodes().get(0).config().toString())
                .isEqualTo("{\"timeoutSeconds\":5,\"failOnError\":false,\"body\":{}}");
    }

    @Test
    void aBatchReportsTheProblemsOfEveryEditAndNoKnockOnOnes() {
        List<Problem> problems = refused(
                LICENSE,
                EMPTY,
                add("t", "trigger.manaul", "{}"),
                add("r", "rag.retrieve", "{'topK':'five','colectionId':'c'}"),
                connect("t", "r"),
                new Connect("r", "r", "docs", null),
                new RemoveEdge("nope"));

        assertThat(problems)
                .extracting(problem -> problem.message().substring(0, 11), Problem::type)
                .containsExactly(
                        tuple("Operation 1", "UNKNOWN_NODE_TYPE"),
                        tuple("Operation 2", "INVALID_CONFIG"),
                        tuple("Operation 2", "INVALID_CONFIG"),
                        tuple("Operation 4", "UNKNOWN_PORT"),
                        tuple("Operation 5", "EDGE_NOT_FOUND"));
        assertThat(problems.toString())
                .contains(
                        "config.topK must be an integer from 1 to 50",
                        "Did you mean \"collectionId\"?",
                        "Did you mean \"documents\"?");
    }

    @ParameterizedTest
    @CsvSource({
        "if, out, AMBIGUOUS_PORTS",
        "find, find2, PORT_TYPE_MISMATCH",
        "text, find, PORT_ALREADY_CONNECTED",
        "find, out, DUPLICATE_EDGE",
        "out, text, UNKNOWN_PORT",
        "text, start, UNKNOWN_PORT",
        "text, text, CYCLE",
        "if, text, CYCLE",
        "strat, text, NODE_NOT_FOUND"
    })
    void refusesAnEdgeThatCannotWork(String source, String target, String type) {
        Graph graph = graph(
                "start trigger.manual",
                "find rag.retrieve",
                "find2 rag.bm25",
                "text transform.template",
                "if logic.condition",
                "out output.response",
                "start:input > find:query",
                "find:documents > out:value",
                "text:text > if:value");
        String port = source.equals("if") && type.equals("CYCLE") ? "true" : null;
        assertThat(refused(LICENSE, graph, new Connect(source, target, port, null)))
                .extracting(Problem::type)
                .containsExactly(type);
    }

    @Test
    void refusesProviderKeysInBothModesWithoutRepeatingThem() {
        String key = "sk-proj-0123456789abcdefghijklmn";
        for (NodeRegistry registry : List.of(LICENSE, SAAS)) {
            List<Problem> problems = refused(
                    registry,
                    EMPTY,
                    add("a", "llm.chat", "{'openaiApiKey':'plain'}"),
                    add("b", "tool.http", "{'headers':{'Authorization':'Bearer " + key + "'}}"),
                    new AddNode("llm.chat", key, null, null, null));
            assertThat(problems).extracting(Problem::type).hasSize(3).containsOnly("PROVIDER_KEY_IN_GRAPH");
            assertThat(problems.toString()).doesNotContain(key);
        }
    }

    @Test
    void saasRefusesModelFieldsButLetsThemBeRemoved() {
        Graph graph = graph("chat llm.chat {'model':'m'}");
        assertThat(refused(SAAS, graph, update("chat", "{'llmConfigId':'c'}")))
                .extracting(Problem::type, Problem::nodeId)
                .containsExactly(tuple("FIELD_NOT_AVAILABLE", "chat"));
        Edited cleaned = new GraphEditor(SAAS).apply(graph, List.of(update("chat", "{'model':null}")));
        assertThat(cleaned.graph().node("chat").config().isEmpty()).isTrue();
    }

    @Test
    void aSwitchCaseInUseGoesOnlyWithItsEdge() {
        Graph graph = graph(
                "s logic.switch {'cases':[{'name':'a','expression':'true'}]}", "o output.response", "s:a > o:value");
        Edit rename = update("s", "{'cases':[{'name':'b','expression':'true'}]}");

        assertThat(refused(LICENSE, graph, rename)).extracting(Problem::type).containsExactly("PORT_IN_USE");
        assertThat(apply(graph, rename, new RemoveEdge("s-o"), new Connect("s", "o", "b", null))
                        .graph()
                        .edges())
                .extracting(Edge::sourcePort)
                .containsExactly("b");
    }

    @Test
    void removesANodeByItsLabelWithItsEdges() {
        Graph graph = graph("a trigger.manual", "b transform.json", "c output.response", "a > b", "b > c", "a > c");
        Edited edited = apply(graph, new UpdateNode("b", null, "Pick", null), new RemoveNode("pick "));
        assertThat(edited.changes().get(1).removedEdgeIds()).containsExactly("a-b", "b-c");
        assertThat(edited.graph().edges()).extracting(Edge::id).containsExactly("a-c");
    }

    @Test
    void refusesASharedLabelOrRef() {
        assertThat(refused(
                        LICENSE,
                        EMPTY,
                        add("a", "logic.merge", "{}"),
                        add("a", "logic.merge", "{}"),
                        new RemoveNode("Merge")))
                .extracting(Problem::type)
                .containsExactly("DUPLICATE_REF", "AMBIGUOUS_NODE");
    }

    @Test
    void layoutFollowsLaterEdgesButLeavesANodeThatSomeoneMoved() {
        Graph added = apply(
                        EMPTY,
                        add("o", "output.response", "{}"),
                        add("j", "transform.json", "{}"),
                        add("t", "trigger.manual", "{}"))
                .graph();
        Graph joined = apply(added, connect("Manual trigger", "JSON"), connect("JSON", "Response"))
                .graph();
        assertThat(joined.nodes())
                .extracting(Node::position)
                .containsExactly(new Position(600, 0), new Position(300, 0), new Position(0, 0));

        ObjectNode dragged = joined.toJson();
        dragged.withObject("/nodes/0/position").put("y", 555);
        assertThat(apply(Graph.of(dragged), new RemoveNode("JSON"))
                        .graph()
                        .node("Response")
                        .position())
                .isEqualTo(new Position(600, 555));
    }

    @Test
    void aChainOfTwentyThousandNodesIsEditedValidatedAndShown() {
        int length = 20_000;
        List<Edit> edits = new ArrayList<>(List.of(add("n0", "trigger.manual", "{}")));
        for (int i = 1; i <= length; i++) {
            edits.add(add("n" + i, i == length ? "output.response" : "logic.merge", "{}"));
            edits.add(connect("n" + (i - 1), "n" + i));
        }
        Graph chain = new GraphEditor(LICENSE).apply(EMPTY, edits).graph();

        assertThat(new GraphValidator(LICENSE).validate(chain, null).valid()).isTrue();
        assertThat(Outline.of(chain)).hasSize(length + 1);
        assertThat(refused(
                        LICENSE,
                        chain,
                        connect(
                                chain.nodes().get(length - 1).id(),
                                chain.nodes().get(1).id())))
                .singleElement()
                .satisfies(problem -> assertThat(problem.message()).endsWith("and 19991 more."));
    }

    private static Edited apply(Graph graph, Edit... edits) {
        return new GraphEditor(LICENSE).apply(graph, List.of(edits));
    }

    private static List<Problem> refused(NodeRegistry registry, Graph graph, Edit... edits) {
        return catchThrowableOfType(
                        RefusedException.class, () -> new GraphEditor(registry).apply(graph, List.of(edits)))
                .problems();
    }

    private static Edit add(String ref, String type, String config) {
        return new AddNode(type, null, json(config), null, ref);
    }

    private static Edit update(String node, String config) {
        return new UpdateNode(node, json(config), null, null);
    }

    private static Edit connect(String source, String target) {
        return new Connect(source, target, null, null);
    }
}
