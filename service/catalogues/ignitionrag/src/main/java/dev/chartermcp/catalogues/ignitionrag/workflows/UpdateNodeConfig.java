package dev.chartermcp.catalogues.ignitionrag.workflows;

import dev.chartermcp.api.ignitionrag.tools.UpdateNodeConfigInput;
import dev.chartermcp.api.ignitionrag.tools.UpdateNodeConfigOutput;
import dev.chartermcp.api.ignitionrag.tools.UpdateNodeConfigTool;
import dev.chartermcp.spi.ToolContext;
import reactor.core.publisher.Mono;

public final class UpdateNodeConfig implements UpdateNodeConfigTool {
    private final GraphEdits edits;
    private final WorkflowMapper mapper;

    UpdateNodeConfig(GraphEdits edits, WorkflowMapper mapper) {
        this.edits = edits;
        this.mapper = mapper;
    }

    @Override
    public Mono<UpdateNodeConfigOutput> call(UpdateNodeConfigInput input, ToolContext context) {
        return edits.save(context, input.getWorkflowId(), mapper.toEdit(input))
                .map(saved -> new UpdateNodeConfigOutput()
                        .workflowId(input.getWorkflowId())
                        .live(saved.live())
                        .nodeId(saved.nodeId())
                        .node(saved.shown().node(saved.nodeId())));
    }
}
