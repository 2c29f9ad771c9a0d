package dev.chartermcp.codegen.diff.rules;

import dev.chartermcp.codegen.diff.change.ChangeRule;
import dev.chartermcp.codegen.diff.change.Flow;
import dev.chartermcp.codegen.diff.change.Pair;
import dev.chartermcp.codegen.diff.change.Verdicts;
import dev.chartermcp.codegen.schema.Schema;
import dev.chartermcp.spi.contract.Marks;
import java.util.TreeSet;

/**
 * A property that is hidden in a mode, or made secret in a result, is as good as removed there. Whoever stored a secret
 * relies on its staying one.
 */
public final class ChangedVisibility implements ChangeRule<Schema> {
    @Override
    public void judge(Pair<Schema> pair, Verdicts verdicts) {
        Pair<String> modes = pair.map(schema -> schema.keywords().has(Marks.MODES)
                ? String.join(", ", new TreeSet<>(schema.names(Marks.MODES)))
                : "every mode");
        if (modes.differs()) {
            boolean lostOne = pair.after().keywords().has(Marks.MODES)
                    && (!pair.before().keywords().has(Marks.MODES)
                            || !pair.removed(schema -> schema.names(Marks.MODES))
                                    .isEmpty());
            verdicts.record(
                    lostOne, "It was offered in %s, and is now in %s.".formatted(modes.before(), modes.after()));
        }
        Pair<Boolean> secret = pair.map(schema -> schema.marked(Marks.SECRET));
        if (secret.differs() && secret.before()) {
            verdicts.breaking("It is no longer secret, so its value may be shown.");
        } else if (secret.differs() && verdicts.flow() == Flow.OUTPUT) {
            verdicts.breaking("It is now secret, so results leave it out.");
        }
    }
}
