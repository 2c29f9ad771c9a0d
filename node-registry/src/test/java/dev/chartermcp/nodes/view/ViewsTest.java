package dev.chartermcp.nodes.view;

import static dev.chartermcp.nodes.Graphs.graph;
import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.nodes.graph.Graph;
import java.util.List;
import org.junit.jupiter.api.Test;

class ViewsTest {
    private final Graph plain = graph("end output.response", "t trigger.manual", "t:input > end:value");
    private final Graph awkward =
            plain.with(List.of(plain.node("end").withLabel("Ré\"]\n<b>#x;`"), plain.node("t")), plain.edges());

    @Test
    void anOutlineHasOneLineANodeInRunOrder() {
        assertThat(Outline.of(awkward))
                .containsExactly(
                        "t trigger.manual \"t\": input -> end.value (t-end)",
                        "end output.response \"Ré\\\"]\\n<b>#x;`\"");
    }

    @Test
    void labelsStayTextInADiagram() {
        assertThat(Mermaid.of(awkward)).isEqualTo("""
                flowchart LR
                  n1["Ré#34;#93; #60;b#62;#35;x#59;#96;<br/>output.response"]
                  n2["t<br/>trigger.manual"]
                  n2 -->|"input"| n1
                """);
    }
}
