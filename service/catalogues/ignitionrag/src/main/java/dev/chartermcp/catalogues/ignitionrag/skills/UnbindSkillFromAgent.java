package dev.chartermcp.catalogues.ignitionrag.skills;

import dev.chartermcp.api.ignitionrag.tools.UnbindSkillFromAgentInput;
import dev.chartermcp.api.ignitionrag.tools.UnbindSkillFromAgentOutput;
import dev.chartermcp.api.ignitionrag.tools.UnbindSkillFromAgentTool;
import dev.chartermcp.spi.ToolContext;
import reactor.core.publisher.Mono;

public final class UnbindSkillFromAgent implements UnbindSkillFromAgentTool {
    private final SkillBindings bindings;

    UnbindSkillFromAgent(SkillBindings bindings) {
        this.bindings = bindings;
    }

    @Override
    public Mono<UnbindSkillFromAgentOutput> call(UnbindSkillFromAgentInput input, ToolContext context) {
        return bindings.unbind(context, input.getAgentId(), input.getSkillId())
                .map(skillIds -> new UnbindSkillFromAgentOutput()
                        .agentId(input.getAgentId())
                        .skillIds(skillIds));
    }
}
