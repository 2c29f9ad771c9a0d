package dev.chartermcp.codegen.schema;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Sets;
import com.google.common.graph.GraphBuilder;
import com.google.common.graph.Graphs;
import com.google.common.graph.MutableGraph;
import dev.chartermcp.codegen.Workspace;
import dev.chartermcp.codegen.diagnostics.Findings;
import dev.chartermcp.codegen.source.Source;
import dev.chartermcp.common.Json;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.node.ArrayNode;

class CyclesTest {
    @TempDir
    Path folder;

    @Test
    void twoSchemasAreJoinedIfEachLeadsToTheOther() {
        Random random = new Random(1);
        for (int round = 0; round < 40; round++) {
            MutableGraph<Integer> graph =
                    GraphBuilder.directed().allowsSelfLoops(true).build();
            ArrayNode schemas = Json.array();
            for (int from = 0; from < 12; from++) {
                graph.addNode(from);
                ArrayNode refs = schemas.addObject().putArray("anyOf");
                for (int n = random.nextInt(4); n > 0; n--) {
                    int to = random.nextInt(12);
                    graph.putEdge(from, to);
                    refs.addObject().put("$ref", "#/" + to);
                }
            }
            new Workspace(folder).write("all.json", schemas.toString());
            References references = new References(folder, new Findings());
            List<Source> all =
                    references.file(folder.resolve("all.json")).orElseThrow().elements();
            Cycles cycles = new Cycles(references, schema -> schema);

            for (int one = 0; one < 12; one++) {
                Set<Integer> joined = Sets.intersection(
                        Graphs.reachableNodes(graph, one), Graphs.reachableNodes(Graphs.transpose(graph), one));
                assertThat(cycles.sizeAround(all.get(one))).as("%s", graph).isEqualTo(joined.size());
                for (int other = 0; other < 12; other++) {
                    assertThat(cycles.joins(all.get(one), all.get(other))).isEqualTo(joined.contains(other));
                }
            }
        }
    }
}
