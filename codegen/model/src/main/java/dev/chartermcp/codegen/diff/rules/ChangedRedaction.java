package dev.chartermcp.codegen.diff.rules;

import static java.util.stream.Collectors.toCollection;

import dev.chartermcp.codegen.diff.change.CallableName;
import dev.chartermcp.codegen.diff.change.ChangeRule;
import dev.chartermcp.codegen.diff.change.Pair;
import dev.chartermcp.codegen.diff.change.Verdicts;
import dev.chartermcp.codegen.model.CatalogueContract;
import dev.chartermcp.codegen.schema.Secrets;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** A bound tool withholds the secrets of its operation's reply. A handler's result loses only what its own schema marks. */
public final class ChangedRedaction implements ChangeRule<CatalogueContract> {
    @Override
    public void judge(Pair<CatalogueContract> pair, Verdicts verdicts) {
        pair.kept(CallableName::in).forEach((name, tool) -> {
            if (tool.before().isAlias() || tool.after().tool().isBound()) {
                return;
            }
            Set<String> exposed = pair.before().operationOf(tool.before().tool()).stream()
                    .flatMap(operation -> Stream.concat(
                            operation.secretNames().stream(),
                            operation.replySchemas().flatMap(Secrets::namesIn)))
                    .collect(toCollection(TreeSet::new));
            Stream.ofNullable(tool.after().tool().output())
                    .flatMap(Secrets::namesIn)
                    .forEach(exposed::remove);
            if (!exposed.isEmpty()) {
                verdicts.about("tool", name)
                        .breaking("It withheld %s, which a handler cannot be shown to do."
                                .formatted(String.join(", ", exposed)));
            }
        });
    }
}
