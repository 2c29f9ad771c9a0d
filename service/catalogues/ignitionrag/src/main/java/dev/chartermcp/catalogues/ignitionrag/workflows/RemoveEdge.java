package dev.chartermcp.catalogues.ignitionrag.workflows;

import dev.chartermcp.api.ignitionrag.tools.RemoveEdgeInput;
import dev.chartermcp.api.ignitionrag.tools.RemoveEdgeOutput;
import dev.chartermcp.api.ignitionrag.tools.RemoveEdgeTool;
import dev.chartermcp.nodes.edit.Edit;
import dev.chartermcp.spi.ToolContext;
import reactor.core.publisher.Mono;

public final class RemoveEdge implements RemoveEdgeTool {
    private final GraphEdits edits;

    RemoveEdge(GraphEdits edits) {
        this.edits = edits;
    }

    @Override
    public Mono<RemoveEdgeOutput> call(RemoveEdgeInput input, ToolContext context) {
        return edits.save(context, input.getWorkflowId(), new Edit.RemoveEdge(input.getEdgeId()))
                .map(saved -> new RemoveEdgeOutput()
                        .workflowId(input.getWorkflowId())
                        .live(saved.live())
                        .edgeId(saved.edgeId()));
    }
}
