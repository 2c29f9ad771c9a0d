package dev.chartermcp.catalogues.ignitionrag.workflows;

import dev.chartermcp.api.ignitionrag.model.Execution;
import dev.chartermcp.api.ignitionrag.model.NodeState;
import dev.chartermcp.api.ignitionrag.model.Validation;
import dev.chartermcp.api.ignitionrag.model.Workflow;
import dev.chartermcp.api.ignitionrag.tools.AddNodeInput;
import dev.chartermcp.api.ignitionrag.tools.ConnectNodesInput;
import dev.chartermcp.api.ignitionrag.tools.GetExecutionStatusOutput;
import dev.chartermcp.api.ignitionrag.tools.GetWorkflowOutput;
import dev.chartermcp.api.ignitionrag.tools.NodeRun;
import dev.chartermcp.api.ignitionrag.tools.UpdateNodeConfigInput;
import dev.chartermcp.api.ignitionrag.tools.ValidateWorkflowOutput;
import dev.chartermcp.catalogues.ignitionrag.StrictMapping;
import dev.chartermcp.nodes.edit.Edit;
import dev.chartermcp.nodes.validation.Verdict;
import java.util.List;
import org.mapstruct.Mapper;
import org.mapstruct.Mapping;

@Mapper(config = StrictMapping.class)
public interface WorkflowMapper {
    /** Everything but the graph, which {@link GetWorkflow} adds in the view asked for. */
    @Mapping(target = "graph", ignore = true)
    @Mapping(target = "outline", ignore = true)
    @Mapping(target = "mermaid", ignore = true)
    @Mapping(target = "node", ignore = true)
    @Mapping(target = "edges", ignore = true)
    GetWorkflowOutput toHeading(Workflow workflow);

    @Mapping(target = "ref", ignore = true)
    Edit.AddNode toEdit(AddNodeInput input);

    @Mapping(target = "source", source = "sourceNodeId")
    @Mapping(target = "target", source = "targetNodeId")
    Edit.Connect toEdit(ConnectNodesInput input);

    @Mapping(target = "node", source = "nodeId")
    Edit.UpdateNode toEdit(UpdateNodeConfigInput input);

    @Mapping(target = "valid", expression = "java(verdict.valid())")
    Validation toValidation(Verdict verdict);

    ValidateWorkflowOutput toOutput(Validation validation);

    @Mapping(target = "executionId", source = "run.id")
    @Mapping(target = "failedNode", ignore = true)
    @Mapping(target = "hint", ignore = true)
    GetExecutionStatusOutput toOutput(Execution run, List<NodeRun> nodes);

    NodeRun toNodeRun(String nodeId, NodeState state);
}
