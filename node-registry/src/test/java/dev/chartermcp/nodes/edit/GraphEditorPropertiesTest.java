package dev.chartermcp.nodes.edit;

import static dev.chartermcp.nodes.Graphs.LICENSE;
import static dev.chartermcp.nodes.Graphs.graph;
import static dev.chartermcp.nodes.Graphs.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.nodes.graph.Graph;
import dev.chartermcp.nodes.graph.Node;
import dev.chartermcp.nodes.graph.Problem;
import dev.chartermcp.nodes.graph.RefusedException;
import dev.chartermcp.nodes.validation.GraphValidator;
import java.util.List;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.statistics.Statistics;
import tools.jackson.databind.node.ObjectNode;

class GraphEditorPropertiesTest {
    private static final Graph STORED = graph(
            "a trigger.manual",
            "b logic.merge",
            "c logic.merge",
            "d logic.condition {'expression':'true'}",
            "e vendor.x {'theirs':1}",
            "f output.response",
            "a:input > b:values",
            "b:value > c:values",
            "e:out > f:in");

    @Property(seed = "1", tries = 500)
    void aDryRunsVerdictEqualsTheRealEdits(@ForAll("batches") List<Edit> batch) {
        // The two calls draw different ids, as two requests would.
        List<String> dryRun = verdict(batch, 1);
        assertThat(verdict(batch, 2)).isEqualTo(dryRun);
        Statistics.label("verdict").collect(dryRun.get(0)).coverage(coverage -> {
            coverage.check("applied").percentage(share -> share > 10);
            coverage.check("refused").percentage(share -> share > 10);
        });
    }

    @Property(seed = "2", tries = 500)
    void noBatchChangesTheGraphOrTheEditsThatItWasGiven(@ForAll("batches") List<Edit> batch) {
        String before = STORED.toJson().toString() + batch;
        verdict(batch, 1);
        assertThat(STORED.toJson().toString() + batch).isEqualTo(before);
    }

    @Property(seed = "3", tries = 500)
    void anAcceptedBatchBreaksNothingAndOverlapsNoNodes(@ForAll("batches") List<Edit> batch) {
        if (verdict(batch, 1).get(0).equals("refused")) {
            return;
        }
        Graph graph = new GraphEditor(LICENSE).apply(STORED, batch).graph();
        assertThat(new GraphValidator(LICENSE).validate(graph, null).errors())
                .extracting(Problem::type)
                .doesNotContain(
                        "CYCLE", "DANGLING_EDGE", "PORT_TYPE_MISMATCH", "PORT_ALREADY_CONNECTED", "DUPLICATE_NODE_ID");
        assertThat(graph.nodes())
                .extracting(Node::position)
                .doesNotContainNull()
                .doesNotHaveDuplicates();
    }

    @Provide
    Arbitrary<List<Edit>> batches() {
        Arbitrary<String> node = Arbitraries.of("a", "b", "c", "d", "e", "f", "x");
        Arbitrary<String> type = Arbitraries.of("logic.merge", "rag.retrieve", "llm.chat", "logic.loop", "no.such");
        Arbitrary<ObjectNode> config = Arbitraries.of(
                        "{}", "{}", "{}", "{'topK':'3'}", "{'mode':'first'}", "{'theirs':null}")
                .map(text -> json(text));
        Arbitrary<String> port = Arbitraries.of("true", "item", "value").injectNull(0.8);
        Arbitrary<Edit> edit = Arbitraries.oneOf(List.of(
                Combinators.combine(type, config).<Edit>as((t, c) -> new Edit.AddNode(t, null, c, null, "x")),
                Combinators.combine(node, node, port).<Edit>as((s, t, p) -> new Edit.Connect(s, t, p, null)),
                Combinators.combine(node, config).<Edit>as((n, c) -> new Edit.UpdateNode(n, c, null, null)),
                node.<Edit>map(Edit.RemoveNode::new),
                Arbitraries.of("a-b", "b-c", "e-f").<Edit>map(Edit.RemoveEdge::new)));
        return edit.list().ofMinSize(1).ofMaxSize(5);
    }

    private static List<String> verdict(List<Edit> batch, long seed) {
        try {
            Graph graph = new GraphEditor(LICENSE, new Random(seed))
                    .apply(STORED, batch)
                    .graph();
            return List.of("applied", withoutNewIds(graph.toJson()));
        } catch (RefusedException refused) {
            return List.of("refused", withoutNewIds(refused.getMessage()));
        }
    }

    private static String withoutNewIds(Object value) {
        return value.toString().replaceAll("_[0-9a-f]{6}", "_");
    }
}
