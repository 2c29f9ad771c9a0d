package dev.chartermcp.catalogues.ignitionrag.discovery;

import dev.chartermcp.api.ignitionrag.model.Agent;
import dev.chartermcp.api.ignitionrag.model.DocumentCollection;
import dev.chartermcp.api.ignitionrag.model.LlmConfig;
import dev.chartermcp.api.ignitionrag.tools.GetNodeDefinitionOutput;
import dev.chartermcp.api.ignitionrag.tools.ListWorkflowResourcesOutput;
import dev.chartermcp.api.ignitionrag.tools.NodeTypeSummary;
import dev.chartermcp.api.ignitionrag.tools.SampleConfig;
import dev.chartermcp.catalogues.ignitionrag.StrictMapping;
import dev.chartermcp.nodes.NodeDefinition;
import java.util.List;
import org.mapstruct.Mapper;
import org.mapstruct.Mapping;

@Mapper(config = StrictMapping.class)
interface DiscoveryMapper {
    NodeTypeSummary toSummary(NodeDefinition definition);

    @Mapping(target = "defaults", expression = "java(definition.defaults())")
    GetNodeDefinitionOutput toOutput(NodeDefinition definition);

    ListWorkflowResourcesOutput toOutput(
            List<SampleConfig> sampleConfigs,
            List<DocumentCollection> collections,
            List<Agent> agents,
            List<LlmConfig> llmConfigs);
}
