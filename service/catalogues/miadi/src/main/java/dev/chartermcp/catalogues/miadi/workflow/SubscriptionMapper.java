package dev.chartermcp.catalogues.miadi.workflow;

import dev.chartermcp.api.miadi.model.AgentEvents;
import dev.chartermcp.api.miadi.model.AgentRegistration;
import dev.chartermcp.api.miadi.model.RegisterAgentRequest;
import dev.chartermcp.api.miadi.tools.MiadiGetAgentEventsOutput;
import dev.chartermcp.api.miadi.tools.MiadiRegisterAgentInput;
import dev.chartermcp.api.miadi.tools.MiadiRegisterAgentOutput;
import org.mapstruct.AfterMapping;
import org.mapstruct.Mapper;
import org.mapstruct.MappingConstants;
import org.mapstruct.MappingTarget;
import org.mapstruct.ReportingPolicy;

/** Fields that the contract lacks are passed on, as a bound tool would. */
@Mapper(componentModel = MappingConstants.ComponentModel.SPRING, unmappedTargetPolicy = ReportingPolicy.ERROR)
interface SubscriptionMapper {
    RegisterAgentRequest toRequest(MiadiRegisterAgentInput input);

    MiadiRegisterAgentOutput toRegisterAgent(AgentRegistration reply);

    MiadiGetAgentEventsOutput toGetAgentEvents(AgentEvents reply);

    @AfterMapping
    default void keepOtherFields(AgentRegistration reply, @MappingTarget MiadiRegisterAgentOutput output) {
        output.otherFields().putAll(reply.otherFields());
    }

    @AfterMapping
    default void keepOtherFields(AgentEvents reply, @MappingTarget MiadiGetAgentEventsOutput output) {
        output.otherFields().putAll(reply.otherFields());
    }
}
