package dev.chartermcp.catalogues.ignitionrag.skills;

import dev.chartermcp.api.ignitionrag.tools.BindSkillToAgentInput;
import dev.chartermcp.api.ignitionrag.tools.BindSkillToAgentOutput;
import dev.chartermcp.api.ignitionrag.tools.BindSkillToAgentTool;
import dev.chartermcp.spi.ToolContext;
import reactor.core.publisher.Mono;

public final class BindSkillToAgent implements BindSkillToAgentTool {
    private final SkillBindings bindings;

    BindSkillToAgent(SkillBindings bindings) {
        this.bindings = bindings;
    }

    @Override
    public Mono<BindSkillToAgentOutput> call(BindSkillToAgentInput input, ToolContext context) {
        return bindings.bind(context, input.getAgentId(), input.getSkillId())
                .map(skillIds ->
                        new BindSkillToAgentOutput().agentId(input.getAgentId()).skillIds(skillIds));
    }
}
