package dev.chartermcp.catalogues.ignitionrag.workflows;

import static java.util.Objects.requireNonNull;

import dev.chartermcp.api.ignitionrag.client.WorkflowsClient;
import dev.chartermcp.api.ignitionrag.model.UpdateWorkflowRequest;
import dev.chartermcp.catalogues.ignitionrag.Registry;
import dev.chartermcp.catalogues.ignitionrag.revisions.Revisions;
import dev.chartermcp.nodes.NodeRegistry;
import dev.chartermcp.nodes.edit.Change;
import dev.chartermcp.nodes.edit.Edit;
import dev.chartermcp.nodes.edit.Edited;
import dev.chartermcp.nodes.edit.GraphEditor;
import dev.chartermcp.nodes.graph.Graph;
import dev.chartermcp.nodes.validation.GraphValidator;
import dev.chartermcp.nodes.validation.Verdict;
import dev.chartermcp.spi.ToolContext;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** Applies edits to a stored workflow, all or none. */
@Component
public final class GraphEdits {
    private final Revisions revisions;

    GraphEdits(Revisions revisions) {
        this.revisions = revisions;
    }

    /** A dry run differs only in skipping the write, so its verdict is that of the real edit. */
    public Mono<Outcome> apply(ToolContext context, String workflowId, List<Edit> edits, boolean dryRun) {
        return Registry.use(
                context,
                registry -> revisions
                        .ofWorkflow(context, workflowId, (stored, ifMatch) -> {
                            Edited edited = new GraphEditor(registry).apply(Graphs.of(stored, context), edits);
                            Outcome outcome = new Outcome(
                                    registry,
                                    edited,
                                    stored.getDefaultCollectionId(),
                                    !Boolean.FALSE.equals(stored.getIsActive()),
                                    null);
                            return dryRun
                                    ? Mono.just(outcome)
                                    : context.backend(WorkflowsClient.class)
                                            .updateWorkflow(
                                                    workflowId,
                                                    ifMatch,
                                                    new UpdateWorkflowRequest().graph(Graphs.toModel(edited.graph())))
                                            .thenReturn(outcome);
                        })
                        .flatMap(outcome -> withLiveness(context, workflowId, outcome, dryRun)));
    }

    Mono<Outcome> save(ToolContext context, String workflowId, Edit edit) {
        return apply(context, workflowId, List.of(edit), false);
    }

    private static Mono<Outcome> withLiveness(ToolContext context, String workflowId, Outcome outcome, boolean dryRun) {
        if (!outcome.active()) {
            return Mono.just(outcome);
        }
        Graph graph = outcome.edited().graph();
        BooleanSupplier valid = () -> outcome.verdict().valid();
        return Mono.defer(() -> dryRun
                        ? LiveTriggers.ifSaved(graph, valid)
                        : LiveTriggers.afterSaving(context, workflowId, graph, valid))
                .subscribeOn(Schedulers.boundedElastic())
                .map(live ->
                        new Outcome(outcome.registry(), outcome.edited(), outcome.defaultCollectionId(), true, live))
                .defaultIfEmpty(outcome);
    }

    /** {@code live} is what to tell the caller if a schedule or webhook starts the edited workflow. */
    public record Outcome(
            NodeRegistry registry,
            Edited edited,
            @Nullable String defaultCollectionId,
            boolean active,
            @Nullable String live) {
        public Verdict verdict() {
            return new GraphValidator(registry).validate(edited.graph(), defaultCollectionId);
        }

        Change change() {
            return edited.changes().get(0);
        }

        String nodeId() {
            return requireNonNull(change().nodeId());
        }

        String edgeId() {
            return requireNonNull(change().edgeId());
        }

        ShownGraph shown() {
            return new ShownGraph(registry, edited.graph());
        }
    }
}
