package dev.chartermcp.catalogues.miadi.workflow;

import dev.chartermcp.api.miadi.model.AgentEvents;
import dev.chartermcp.api.miadi.model.AgentRegistration;
import dev.chartermcp.api.miadi.model.RegisterAgentRequest;
import dev.chartermcp.api.miadi.tools.MiadiGetAgentEventsOutput;
import dev.chartermcp.api.miadi.tools.MiadiRegisterAgentInput;
import dev.chartermcp.api.miadi.tools.MiadiRegisterAgentOutput;
import dev.chartermcp.catalogues.miadi.LosslessMapper;
import org.mapstruct.Mapper;
import org.mapstruct.MappingConstants;
import org.mapstruct.ReportingPolicy;

@Mapper(componentModel = MappingConstants.ComponentModel.SPRING, unmappedTargetPolicy = ReportingPolicy.ERROR)
interface SubscriptionMapper extends LosslessMapper {
    RegisterAgentRequest toRequest(MiadiRegisterAgentInput input);

    MiadiRegisterAgentOutput toRegisterAgent(AgentRegistration reply);

    MiadiGetAgentEventsOutput toGetAgentEvents(AgentEvents reply);
}
