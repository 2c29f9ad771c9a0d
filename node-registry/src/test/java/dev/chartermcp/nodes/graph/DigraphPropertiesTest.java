package dev.chartermcp.nodes.graph;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

class DigraphPropertiesTest {
    private static final List<String> IDS = List.of("0", "1", "2", "3", "4", "5", "6", "7");

    @Property(seed = "1", tries = 300)
    void agreesWithATransitiveClosure(@ForAll @Size(max = 14) List<@IntRange(max = 63) Integer> arrows) {
        Digraph graph = new Digraph(IDS);
        boolean[][] leads = new boolean[8][8];
        for (int arrow : arrows) {
            graph.join(IDS.get(arrow / 8), IDS.get(arrow % 8));
            leads[arrow / 8][arrow % 8] = true;
        }
        for (int via = 0; via < 8; via++) {
            for (int pair = 0; pair < 64; pair++) {
                leads[pair / 8][pair % 8] |= leads[pair / 8][via] && leads[via][pair % 8];
            }
        }
        List<String> order = graph.order();
        for (int pair = 0; pair < 64; pair++) {
            String from = IDS.get(pair / 8);
            String to = IDS.get(pair % 8);
            boolean there = leads[pair / 8][pair % 8];
            assertThat(graph.cycles().stream().anyMatch(cycle -> cycle.contains(from) && cycle.contains(to)))
                    .isEqualTo(there && leads[pair % 8][pair / 8]);
            assertThat(graph.reachableFrom(List.of(from)).contains(to)).isEqualTo(there || from.equals(to));
            if (there && order.contains(to)) {
                assertThat(order).containsSubsequence(from, to);
            }
        }
        assertThat(order.size() == IDS.size()).isEqualTo(graph.cycles().isEmpty());
    }
}
