package dev.chartermcp.codegen.diff.rules;

import static java.util.Objects.requireNonNullElse;

import dev.chartermcp.codegen.diff.change.ChangeRule;
import dev.chartermcp.codegen.diff.change.Flow;
import dev.chartermcp.codegen.diff.change.Pair;
import dev.chartermcp.codegen.diff.change.Verdicts;
import dev.chartermcp.codegen.model.OperationContract;
import java.util.List;

/** The parts of an HTTP exchange that are not in a schema. */
public final class ChangedRoute implements ChangeRule<OperationContract> {
    @Override
    public void judge(Pair<OperationContract> pair, Verdicts verdicts) {
        Pair<String> route = pair.map(operation -> operation.method() + " " + operation.path());
        if (route.differs()) {
            verdicts.breaking("It moved from %s to %s.".formatted(route.before(), route.after()));
        }
        Pair<List<String>> replies = pair.map(operation -> operation.successes().stream()
                .map(reply -> reply.status() + " " + requireNonNullElse(reply.mediaType(), "without a body"))
                .toList());
        if (replies.differs()) {
            verdicts.in(Flow.OUTPUT)
                    .record(
                            !replies.added(all -> all).isEmpty(),
                            "It answered %s, and now answers %s."
                                    .formatted(
                                            String.join(" or ", replies.before()),
                                            String.join(" or ", replies.after())));
        }
    }
}
