package dev.chartermcp.catalogues.ignitionrag.workflows;

import static java.util.stream.Collectors.joining;

import dev.chartermcp.api.ignitionrag.client.WorkflowsClient;
import dev.chartermcp.api.ignitionrag.model.Validation;
import dev.chartermcp.nodes.graph.Graph;
import dev.chartermcp.nodes.graph.Node;
import dev.chartermcp.nodes.types.NodeType;
import dev.chartermcp.spi.ToolContext;
import dev.chartermcp.spi.ToolException;
import java.util.List;
import java.util.function.BooleanSupplier;
import reactor.core.publisher.Mono;

/** Says that a workflow runs with no further call, which begins as soon as an edit makes it valid. */
final class LiveTriggers {
    private static final String SCHEDULE = NodeType.TRIGGER_SCHEDULE.id();
    private static final String WEBHOOK = NodeType.TRIGGER_WEBHOOK.id();
    private static final int MOST_NAMED = 5;
    private static final String PAUSE =
            " To pause it, set isActive to false with update_workflow, in the extras toolset.";

    private LiveTriggers() {}

    /** Empty unless the stored, active workflow is live. The backend has the last word, and its silence is no failure. */
    static Mono<String> afterSaving(ToolContext context, String workflowId, Graph graph, BooleanSupplier valid) {
        List<Node> triggers = in(graph, valid);
        if (triggers.isEmpty()) {
            return Mono.empty();
        }
        return Mono.defer(() -> context.backend(WorkflowsClient.class).validateWorkflow(workflowId))
                .filter(Validation::getValid)
                .flatMap(verdict -> notice(
                        "is now live",
                        triggers.stream()
                                .filter(trigger -> !neverFires(trigger, verdict))
                                .toList()))
                .onErrorResume(ToolException.class, unanswered -> notice("may now be live", triggers));
    }

    static Mono<String> ifSaved(Graph graph, BooleanSupplier valid) {
        return notice("would be live once saved", in(graph, valid));
    }

    private static List<Node> in(Graph graph, BooleanSupplier valid) {
        List<Node> triggers = graph.nodes().stream()
                .filter(node -> node.type().equals(SCHEDULE) || node.type().equals(WEBHOOK))
                .toList();
        return triggers.isEmpty() || valid.getAsBoolean() ? triggers : List.of();
    }

    private static boolean neverFires(Node trigger, Validation verdict) {
        return verdict.getWarnings().stream()
                .anyMatch(warning -> "SCHEDULE_NEVER_FIRES".equals(warning.getType())
                        && trigger.id().equals(warning.getNodeId()));
    }

    private static Mono<String> notice(String state, List<Node> triggers) {
        String named = triggers.stream()
                .limit(MOST_NAMED)
                .map(node -> (node.type().equals(SCHEDULE) ? "the schedule " : "the webhook ") + node)
                .collect(joining(" or "));
        String others = triggers.size() > MOST_NAMED ? " or one of " + (triggers.size() - MOST_NAMED) + " others" : "";
        return triggers.isEmpty()
                ? Mono.empty()
                : Mono.just("The workflow %s: %s%s starts it with no further call.".formatted(state, named, others)
                        + PAUSE);
    }
}
