package dev.chartermcp.codegen.diff.rules;

import dev.chartermcp.codegen.diff.change.ChangeRule;
import dev.chartermcp.codegen.diff.change.Pair;
import dev.chartermcp.codegen.diff.change.Verdicts;
import dev.chartermcp.codegen.schema.Schema;
import dev.chartermcp.spi.contract.Marks;
import tools.jackson.databind.JsonNode;

/** Naming a number's unit refuses only calls that were misread. Changing it misreads them all. */
public final class ChangedScale implements ChangeRule<Schema> {

    @Override
    public void judge(Pair<Schema> pair, Verdicts verdicts) {
        Pair<JsonNode> scales = pair.map(schema -> schema.get(Marks.SCALE));
        if (!scales.differs()) {
            return;
        }
        if (scales.before().isMissingNode()) {
            verdicts.safe("It now says that %s make one, and refuses a fraction.".formatted(scales.after()));
        } else if (scales.after().isMissingNode()) {
            verdicts.safe("It no longer refuses a fraction.");
        } else {
            verdicts.breaking("It counted %s to one, and now counts %s.".formatted(scales.before(), scales.after()));
        }
    }
}
