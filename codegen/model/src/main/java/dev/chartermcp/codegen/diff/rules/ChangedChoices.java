package dev.chartermcp.codegen.diff.rules;

import dev.chartermcp.codegen.diff.change.ChangeRule;
import dev.chartermcp.codegen.diff.change.Pair;
import dev.chartermcp.codegen.diff.change.Verdicts;
import dev.chartermcp.codegen.schema.Schema;
import java.util.Collection;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;

public final class ChangedChoices implements ChangeRule<Schema> {
    @Override
    public void judge(Pair<Schema> pair, Verdicts verdicts) {
        Function<Schema, Collection<String>> choices = schema ->
                schema.get("enum").valueStream().map(JsonNode::toString).toList();
        String lost = String.join(", ", pair.removed(choices));
        String gained = String.join(", ", pair.added(choices));
        if (!pair.after().keywords().has("enum")) {
            if (!lost.isEmpty()) {
                verdicts.widened("It is no longer limited to " + lost + ".");
            }
        } else if (!pair.before().keywords().has("enum")) {
            verdicts.narrowed("It is now limited to " + gained + ".");
        } else {
            if (!lost.isEmpty()) {
                verdicts.narrowed("It no longer allows " + lost + ".");
            }
            if (!gained.isEmpty()) {
                verdicts.widened("It now allows " + gained + ".");
            }
        }
    }
}
