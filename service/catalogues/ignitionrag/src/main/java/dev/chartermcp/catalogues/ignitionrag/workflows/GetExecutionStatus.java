package dev.chartermcp.catalogues.ignitionrag.workflows;

import dev.chartermcp.api.ignitionrag.client.ExecutionsClient;
import dev.chartermcp.api.ignitionrag.model.Execution;
import dev.chartermcp.api.ignitionrag.model.NodeState;
import dev.chartermcp.api.ignitionrag.tools.GetExecutionStatusInput;
import dev.chartermcp.api.ignitionrag.tools.GetExecutionStatusOutput;
import dev.chartermcp.api.ignitionrag.tools.GetExecutionStatusTool;
import dev.chartermcp.api.ignitionrag.tools.NodeRun;
import dev.chartermcp.catalogues.ignitionrag.Deadlines;
import dev.chartermcp.catalogues.ignitionrag.executions.Runs;
import dev.chartermcp.spi.ToolContext;
import java.util.List;
import java.util.Map;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** The id is the backend's own and nothing is kept here, so any replica answers, before or after a restart. */
public final class GetExecutionStatus implements GetExecutionStatusTool {
    private final WorkflowMapper mapper;

    GetExecutionStatus(WorkflowMapper mapper) {
        this.mapper = mapper;
    }

    @Override
    public Mono<GetExecutionStatusOutput> call(GetExecutionStatusInput input, ToolContext context) {
        Flux<GetExecutionStatusOutput> readings = Runs.poll(
                        context.backend(ExecutionsClient.class), input.getExecutionId())
                // Only this is held between readings, without the input and the nodes' outputs.
                .map(this::describe);
        return Deadlines.latestWithin(input.getWaitSeconds(), context, readings);
    }

    private GetExecutionStatusOutput describe(Execution run) {
        Map<String, NodeState> states = Runs.nodeStates(run);
        List<NodeRun> nodes = states.entrySet().stream()
                .map(node -> mapper.toNodeRun(node.getKey(), node.getValue()))
                .toList();
        NodeRun failedNode = Runs.failedNodeId(run)
                .map(id -> mapper.toNodeRun(id, states.getOrDefault(id, new NodeState().error(run.getError()))))
                .orElse(null);
        return mapper.toOutput(run, nodes).failedNode(failedNode);
    }
}
