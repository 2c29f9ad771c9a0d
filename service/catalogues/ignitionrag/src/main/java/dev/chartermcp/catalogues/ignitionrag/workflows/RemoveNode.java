package dev.chartermcp.catalogues.ignitionrag.workflows;

import dev.chartermcp.api.ignitionrag.tools.RemoveNodeInput;
import dev.chartermcp.api.ignitionrag.tools.RemoveNodeOutput;
import dev.chartermcp.api.ignitionrag.tools.RemoveNodeTool;
import dev.chartermcp.nodes.edit.Edit;
import dev.chartermcp.spi.ToolContext;
import reactor.core.publisher.Mono;

public final class RemoveNode implements RemoveNodeTool {
    private final GraphEdits edits;

    RemoveNode(GraphEdits edits) {
        this.edits = edits;
    }

    @Override
    public Mono<RemoveNodeOutput> call(RemoveNodeInput input, ToolContext context) {
        return edits.save(context, input.getWorkflowId(), new Edit.RemoveNode(input.getNodeId()))
                .map(saved -> new RemoveNodeOutput()
                        .workflowId(input.getWorkflowId())
                        .live(saved.live())
                        .nodeId(saved.nodeId())
                        .removedEdgeIds(saved.change().removedEdgeIds()));
    }
}
