package dev.chartermcp.catalogues.ignitionrag.extras;

import static java.util.Objects.requireNonNullElse;

import dev.chartermcp.api.ignitionrag.tools.EditWorkflowInput;
import dev.chartermcp.api.ignitionrag.tools.EditWorkflowOutput;
import dev.chartermcp.api.ignitionrag.tools.EditWorkflowTool;
import dev.chartermcp.api.ignitionrag.tools.WorkflowOperation;
import dev.chartermcp.catalogues.ignitionrag.workflows.GraphEdits;
import dev.chartermcp.catalogues.ignitionrag.workflows.WorkflowMapper;
import dev.chartermcp.nodes.edit.Edit;
import dev.chartermcp.spi.ToolContext;
import dev.chartermcp.spi.ToolException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import reactor.core.publisher.Mono;

public final class EditWorkflow implements EditWorkflowTool {
    private final GraphEdits edits;
    private final BatchMapper batchMapper;
    private final WorkflowMapper workflowMapper;

    EditWorkflow(GraphEdits edits, BatchMapper batchMapper, WorkflowMapper workflowMapper) {
        this.edits = edits;
        this.batchMapper = batchMapper;
        this.workflowMapper = workflowMapper;
    }

    @Override
    public Mono<EditWorkflowOutput> call(EditWorkflowInput input, ToolContext context) {
        boolean dryRun = requireNonNullElse(input.getDryRun(), false);
        return Mono.fromSupplier(() -> toEdits(input.getOperations()))
                .flatMap(batch -> edits.apply(context, input.getWorkflowId(), batch, dryRun))
                .map(outcome -> batchMapper.toOutput(
                        input.getWorkflowId(),
                        !dryRun,
                        outcome.edited().changes(),
                        workflowMapper.toValidation(outcome.verdict()),
                        outcome.live()));
    }

    private List<Edit> toEdits(List<WorkflowOperation> operations) {
        String misfits = IntStream.range(0, operations.size())
                .boxed()
                .flatMap(index -> OperationKind.of(operations.get(index))
                        .misfits(operations.get(index))
                        .map(misfit -> "Operation " + (index + 1) + ": " + misfit))
                .collect(Collectors.joining(" "));
        if (!misfits.isEmpty()) {
            throw new ToolException("INVALID_ARGUMENTS", misfits, "Correct these and call again. Nothing was changed.");
        }
        return operations.stream()
                .map(operation -> OperationKind.of(operation).toEdit().apply(batchMapper, operation))
                .toList();
    }
}
