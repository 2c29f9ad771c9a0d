package dev.chartermcp.codegen.diff.rules;

import static java.util.stream.Collectors.joining;

import dev.chartermcp.codegen.diff.change.ChangeRule;
import dev.chartermcp.codegen.diff.change.Pair;
import dev.chartermcp.codegen.diff.change.Verdicts;
import dev.chartermcp.codegen.source.Source;
import java.util.List;
import java.util.function.Function;

/** What a reviewer should see, though no caller depends on it. */
public final class ChangedDetails<T> implements ChangeRule<T> {
    private final Function<T, Source> file;
    private final List<String> keys;

    public ChangedDetails(Function<T, Source> file, String... keys) {
        this.file = file;
        this.keys = List.of(keys);
    }

    @Override
    public void judge(Pair<T> pair, Verdicts verdicts) {
        String changed = keys.stream()
                .filter(key ->
                        pair.map(each -> file.apply(each).get(key).value()).differs())
                .collect(joining(", "));
        if (!changed.isEmpty()) {
            verdicts.safe("Its " + changed + " changed.");
        }
    }
}
