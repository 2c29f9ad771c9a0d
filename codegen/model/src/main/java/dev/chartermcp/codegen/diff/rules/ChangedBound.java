package dev.chartermcp.codegen.diff.rules;

import com.google.common.collect.Comparators;
import dev.chartermcp.codegen.diff.change.ChangeRule;
import dev.chartermcp.codegen.diff.change.Pair;
import dev.chartermcp.codegen.diff.change.Verdicts;
import dev.chartermcp.codegen.schema.Schema;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

public final class ChangedBound implements ChangeRule<Schema> {
    static final List<String> LOWER = List.of("minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties");
    static final List<String> UPPER = List.of("maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties");

    @Override
    public void judge(Pair<Schema> pair, Verdicts verdicts) {
        LOWER.forEach(keyword -> judge(keyword, pair, Comparator.naturalOrder(), verdicts));
        UPPER.forEach(keyword -> judge(keyword, pair, Comparator.reverseOrder(), verdicts));
    }

    private static void judge(String keyword, Pair<Schema> pair, Comparator<BigDecimal> strictness, Verdicts verdicts) {
        Pair<Optional<BigDecimal>> bound =
                pair.map(schema -> schema.get(keyword).decimalValueOpt());
        int stricter = Comparators.emptiesFirst(strictness).compare(bound.after(), bound.before());
        Pair<String> shown = bound.map(value -> value.map(BigDecimal::toString).orElse("unset"));
        String message = "%s was %s and is now %s.".formatted(keyword, shown.before(), shown.after());
        if (stricter > 0) {
            verdicts.narrowed(message);
        } else if (stricter < 0) {
            verdicts.widened(message);
        }
    }
}
