package dev.chartermcp.codegen.diff.rules;

import dev.chartermcp.codegen.diff.change.ChangeRule;
import dev.chartermcp.codegen.diff.change.Pair;
import dev.chartermcp.codegen.diff.change.Verdicts;
import dev.chartermcp.codegen.schema.Schema;
import java.util.List;

public final class ChangedRequired implements ChangeRule<Schema> {
    @Override
    public void judge(Pair<Schema> pair, Verdicts verdicts) {
        pair.added(schema -> schema.names("required"))
                .forEach(name -> verdicts.at(name).narrowed("It is now required."));
        List<String> gone = pair.removed(schema -> schema.properties().keySet());
        pair.removed(schema -> schema.names("required")).stream()
                .filter(name -> !gone.contains(name))
                .forEach(name -> verdicts.at(name).widened("It is no longer required."));
    }
}
