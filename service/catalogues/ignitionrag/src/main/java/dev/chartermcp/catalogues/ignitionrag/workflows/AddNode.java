package dev.chartermcp.catalogues.ignitionrag.workflows;

import dev.chartermcp.api.ignitionrag.tools.AddNodeInput;
import dev.chartermcp.api.ignitionrag.tools.AddNodeOutput;
import dev.chartermcp.api.ignitionrag.tools.AddNodeTool;
import dev.chartermcp.spi.ToolContext;
import reactor.core.publisher.Mono;

public final class AddNode implements AddNodeTool {
    private final GraphEdits edits;
    private final WorkflowMapper mapper;

    AddNode(GraphEdits edits, WorkflowMapper mapper) {
        this.edits = edits;
        this.mapper = mapper;
    }

    @Override
    public Mono<AddNodeOutput> call(AddNodeInput input, ToolContext context) {
        return edits.save(context, input.getWorkflowId(), mapper.toEdit(input))
                .map(saved -> new AddNodeOutput()
                        .workflowId(input.getWorkflowId())
                        .live(saved.live())
                        .nodeId(saved.nodeId())
                        .node(saved.shown().node(saved.nodeId())));
    }
}
