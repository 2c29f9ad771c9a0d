package dev.chartermcp.codegen.lint;

import dev.chartermcp.codegen.diagnostics.Findings;
import dev.chartermcp.codegen.diagnostics.Rule;
import dev.chartermcp.codegen.model.CatalogueContract;
import dev.chartermcp.codegen.model.NodeContract;
import dev.chartermcp.codegen.schema.Values;
import dev.chartermcp.codegen.source.Source;
import java.util.List;

/** Checks a node's ports, settings and example. */
final class NodeCheck {
    private NodeCheck() {}

    static void check(CatalogueContract catalogue, Findings findings) {
        for (NodeContract node : catalogue.nodes()) {
            for (String side : List.of("inputs", "outputs")) {
                Unique ports = new Unique(Rule.DUPLICATE_NAME, "port", findings);
                node.source().get(side).elements().forEach(port -> ports.claim(port.get("name")));
            }
            Source outputsFrom = node.source().get("outputsFrom");
            if (outputsFrom.exists()) {
                findings.requireKnown(
                        outputsFrom.at(),
                        "setting",
                        outputsFrom.text(),
                        node.config().properties().keySet());
            }
            Portability.checkRoot(node.source().get("configSchema"), node.config(), findings);
            MarkPlacement.check(node, catalogue.listedModes(), findings);
            ToolDocumentation.checkDescribed(node.config(), (name, setting) -> true, findings);
            Values.checkExample(node.enforcedConfig(), node.source().get("example"), findings);
        }
    }
}
