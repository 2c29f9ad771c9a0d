package dev.chartermcp.codegen.diff.rules;

import dev.chartermcp.codegen.diff.change.ChangeRule;
import dev.chartermcp.codegen.diff.change.Flow;
import dev.chartermcp.codegen.diff.change.Pair;
import dev.chartermcp.codegen.diff.change.Verdicts;
import dev.chartermcp.codegen.model.OperationContract;
import dev.chartermcp.codegen.model.PathTemplate;
import java.util.List;
import java.util.stream.Stream;

/** The parts of an HTTP exchange that are not in a schema. */
public final class ChangedRoute implements ChangeRule<OperationContract> {
    @Override
    public void judge(Pair<OperationContract> pair, Verdicts verdicts) {
        Pair<String> route = pair.map(operation ->
                operation.method() + " " + PathTemplate.of(operation.path()).sent());
        if (route.differs()) {
            verdicts.breaking("It moved from %s to %s.".formatted(route.before(), route.after()));
        }
        Pair<List<String>> replies =
                pair.map(operation -> (operation.successes().isEmpty()
                                ? operation.replies().stream().filter(OperationContract.Reply::isRedirect)
                                : operation.successes().stream())
                        .flatMap(reply -> (reply.mediaTypes().isEmpty()
                                        ? Stream.of("without a body")
                                        : reply.mediaTypes().stream())
                                .map(type -> reply.status() + " " + type))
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
