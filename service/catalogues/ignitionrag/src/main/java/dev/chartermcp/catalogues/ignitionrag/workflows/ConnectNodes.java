package dev.chartermcp.catalogues.ignitionrag.workflows;

import dev.chartermcp.api.ignitionrag.tools.ConnectNodesInput;
import dev.chartermcp.api.ignitionrag.tools.ConnectNodesOutput;
import dev.chartermcp.api.ignitionrag.tools.ConnectNodesTool;
import dev.chartermcp.spi.ToolContext;
import reactor.core.publisher.Mono;

public final class ConnectNodes implements ConnectNodesTool {
    private final GraphEdits edits;
    private final WorkflowMapper mapper;

    ConnectNodes(GraphEdits edits, WorkflowMapper mapper) {
        this.edits = edits;
        this.mapper = mapper;
    }

    @Override
    public Mono<ConnectNodesOutput> call(ConnectNodesInput input, ToolContext context) {
        return edits.save(context, input.getWorkflowId(), mapper.toEdit(input))
                .map(saved -> new ConnectNodesOutput()
                        .workflowId(input.getWorkflowId())
                        .live(saved.live())
                        .edgeId(saved.edgeId())
                        .edge(saved.shown().edge(saved.edgeId())));
    }
}
