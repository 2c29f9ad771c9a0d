package dev.chartermcp.catalogues.ignitionrag.extras;

import dev.chartermcp.api.ignitionrag.model.Validation;
import dev.chartermcp.api.ignitionrag.tools.EditWorkflowOutput;
import dev.chartermcp.api.ignitionrag.tools.WorkflowOperation;
import dev.chartermcp.catalogues.ignitionrag.StrictMapping;
import dev.chartermcp.nodes.edit.Change;
import dev.chartermcp.nodes.edit.Edit;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.mapstruct.Mapper;
import org.mapstruct.Mapping;

@Mapper(config = StrictMapping.class)
interface BatchMapper {
    Edit.AddNode toAddNode(WorkflowOperation operation);

    @Mapping(target = "source", source = "sourceNodeId")
    @Mapping(target = "target", source = "targetNodeId")
    Edit.Connect toConnect(WorkflowOperation operation);

    @Mapping(target = "node", source = "nodeId")
    Edit.UpdateNode toUpdateNode(WorkflowOperation operation);

    @Mapping(target = "node", source = "nodeId")
    Edit.RemoveNode toRemoveNode(WorkflowOperation operation);

    Edit.RemoveEdge toRemoveEdge(WorkflowOperation operation);

    EditWorkflowOutput toOutput(
            String workflowId, boolean saved, List<Change> changes, Validation validation, @Nullable String live);
}
