package dev.chartermcp.codegen.diff.rules;

import static java.util.stream.Collectors.joining;

import dev.chartermcp.codegen.diff.change.ChangeRule;
import dev.chartermcp.codegen.diff.change.Pair;
import dev.chartermcp.codegen.diff.change.Verdicts;
import dev.chartermcp.codegen.schema.Schema;
import dev.chartermcp.spi.contract.Marks;
import java.util.List;

/** Keywords that no value is held to. */
public final class ChangedNotes implements ChangeRule<Schema> {
    static final List<String> KEYWORDS = List.of(
            "title",
            "description",
            "default",
            "example",
            "examples",
            "deprecated",
            "readOnly",
            "writeOnly",
            "format",
            "contentMediaType",
            "contentEncoding",
            Marks.PAGEABLE);

    @Override
    public void judge(Pair<Schema> pair, Verdicts verdicts) {
        String changed = KEYWORDS.stream()
                .filter(keyword -> pair.map(schema -> schema.get(keyword)).differs())
                .collect(joining(", "));
        if (!changed.isEmpty()) {
            verdicts.safe("Its " + changed + " changed.");
        }
    }
}
