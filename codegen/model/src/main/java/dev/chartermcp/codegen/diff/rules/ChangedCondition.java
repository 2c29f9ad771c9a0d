package dev.chartermcp.codegen.diff.rules;

import dev.chartermcp.codegen.diff.change.ChangeRule;
import dev.chartermcp.codegen.diff.change.Pair;
import dev.chartermcp.codegen.diff.change.Verdicts;
import dev.chartermcp.codegen.schema.Applicator;
import dev.chartermcp.codegen.schema.Schema;
import dev.chartermcp.spi.contract.Marks;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Every keyword that no other rule understands, such as {@code pattern} or {@code oneOf}. Whether one such condition
 * implies another cannot be told in general, so any change to one is a break, and only dropping it is not.
 */
public final class ChangedCondition implements ChangeRule<Schema> {
    private static final Set<String> JUDGED_ELSEWHERE = Stream.of(
                    ChangedBound.LOWER,
                    ChangedBound.UPPER,
                    ChangedNotes.KEYWORDS,
                    List.of(
                            "type",
                            "enum",
                            "required",
                            "additionalProperties",
                            Marks.MODES,
                            Marks.SCALE,
                            Marks.SECRET,
                            Marks.ANY_JSON))
            .flatMap(List::stream)
            .collect(Collectors.toUnmodifiableSet());

    /** These exempt values from another keyword, so dropping one can be the stricter choice. */
    private static final Set<String> EXEMPTING = Set.of("patternProperties", "prefixItems", "minContains");

    @Override
    public void judge(Pair<Schema> pair, Verdicts verdicts) {
        Pair<ObjectNode> conditions = pair.map(ChangedCondition::conditionsOf);
        conditions
                .added(ObjectNode::propertyNames)
                .forEach(keyword -> verdicts.narrowed("It now has the condition " + keyword + "."));
        conditions.before().forEachEntry((keyword, before) -> {
            JsonNode after = conditions.after().path(keyword);
            if (after.isMissingNode() && !EXEMPTING.contains(keyword)) {
                verdicts.widened("It no longer has the condition " + keyword + ".");
            } else if (!before.equals(after)) {
                verdicts.breaking("Its " + keyword + " changed in a way that cannot be shown to be safe.");
            }
        });
    }

    static ObjectNode conditionsOf(Schema schema) {
        return withoutNotes(schema.keeping(applicator -> !Applicator.STRUCTURAL.contains(applicator)))
                .toJson()
                .without(JUDGED_ELSEWHERE);
    }

    private static Schema withoutNotes(Schema schema) {
        return schema.edit(keywords -> keywords.remove(ChangedNotes.KEYWORDS))
                .mapParts((applicator, part) -> withoutNotes(part));
    }
}
