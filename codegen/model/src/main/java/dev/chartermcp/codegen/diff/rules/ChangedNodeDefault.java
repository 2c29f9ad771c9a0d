package dev.chartermcp.codegen.diff.rules;

import dev.chartermcp.codegen.diff.change.ChangeRule;
import dev.chartermcp.codegen.diff.change.Flow;
import dev.chartermcp.codegen.diff.change.Pair;
import dev.chartermcp.codegen.diff.change.Verdicts;
import dev.chartermcp.codegen.model.NodeContract;
import dev.chartermcp.codegen.schema.Schema;
import tools.jackson.databind.JsonNode;

/** A tool's defaults are documentation, but a node's are applied, so a stored graph would run differently. */
public final class ChangedNodeDefault implements ChangeRule<NodeContract> {
    @Override
    public void judge(Pair<NodeContract> nodes, Verdicts verdicts) {
        judgeWithin(nodes.map(NodeContract::config), verdicts.in(Flow.INPUT).at("config"));
    }

    private static void judgeWithin(Pair<Schema> schemas, Verdicts verdicts) {
        Pair<String> fallback = schemas.map(schema ->
                schema.get("default").asOptional().map(JsonNode::toString).orElse("unset"));
        if (fallback.differs()) {
            verdicts.breaking("The default was %s and is now %s, so stored graphs would run differently."
                    .formatted(fallback.before(), fallback.after()));
        }
        schemas.kept(Schema::properties).forEach((name, property) -> judgeWithin(property, verdicts.at(name)));
    }
}
