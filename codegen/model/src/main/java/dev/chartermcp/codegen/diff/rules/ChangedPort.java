package dev.chartermcp.codegen.diff.rules;

import static java.util.Objects.requireNonNull;

import dev.chartermcp.codegen.diff.change.ChangeRule;
import dev.chartermcp.codegen.diff.change.Flow;
import dev.chartermcp.codegen.diff.change.Pair;
import dev.chartermcp.codegen.diff.change.Verdicts;
import dev.chartermcp.codegen.model.NodeContract;
import dev.chartermcp.codegen.source.Source;
import java.util.Map;

/** Stored graphs have edges to ports, and must stay valid. */
public final class ChangedPort implements ChangeRule<NodeContract> {
    @Override
    public void judge(Pair<NodeContract> nodes, Verdicts verdicts) {
        judgeSide(nodes.map(node -> ports(node, "inputs")), verdicts.in(Flow.INPUT));
        judgeSide(nodes.map(node -> ports(node, "outputs")), verdicts.in(Flow.OUTPUT));
        if (nodes.before().source().has("outputsFrom")
                && nodes.map(node -> node.source().get("outputsFrom").text()).differs()) {
            verdicts.breaking("Its output ports no longer come from the same setting.");
        }
    }

    private static void judgeSide(Pair<Map<String, Source>> ports, Verdicts verdicts) {
        ports.removed(Map::keySet).forEach(name -> verdicts.at(name).breaking("The port was removed."));
        for (String name : ports.added(Map::keySet)) {
            boolean required =
                    requireNonNull(ports.after().get(name)).get("required").isTrue();
            verdicts.at(name)
                    .record(required, required ? "The port was added, and must be connected." : "The port was added.");
        }
        for (Pair<Source> port : ports.kept(all -> all).values()) {
            Verdicts here = verdicts.at(port.after().get("name").text());
            Pair<String> type = port.map(each -> each.get("type").text());
            if (type.differs()) {
                boolean acceptsAll =
                        verdicts.flow() == Flow.INPUT && type.after().equals("any");
                here.record(
                        !acceptsAll, "The port carried %s, and now carries %s.".formatted(type.before(), type.after()));
            }
            Pair<Boolean> required = port.map(each -> each.get("required").isTrue());
            if (required.differs()) {
                here.record(
                        required.after(),
                        required.after() ? "The port must now be connected." : "The port is now optional.");
            }
            Pair<Boolean> multiple = port.map(each -> each.get("multiple").isTrue());
            if (multiple.differs()) {
                here.record(
                        multiple.before(),
                        multiple.before() ? "The port now takes one edge." : "The port now takes several edges.");
            }
        }
    }

    private static Map<String, Source> ports(NodeContract node, String side) {
        return Pair.byName(
                node.source().get(side).elements(), port -> port.get("name").text());
    }
}
