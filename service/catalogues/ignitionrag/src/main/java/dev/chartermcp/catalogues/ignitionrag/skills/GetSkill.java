package dev.chartermcp.catalogues.ignitionrag.skills;

import dev.chartermcp.api.ignitionrag.tools.GetSkillInput;
import dev.chartermcp.api.ignitionrag.tools.GetSkillOutput;
import dev.chartermcp.api.ignitionrag.tools.GetSkillTool;
import dev.chartermcp.catalogues.ignitionrag.revisions.SkillReads;
import dev.chartermcp.catalogues.ignitionrag.revisions.Versioned;
import dev.chartermcp.common.Json;
import dev.chartermcp.spi.ToolContext;
import reactor.core.publisher.Mono;

public final class GetSkill implements GetSkillTool {

    /** It goes through JSON, so that fields which the contract lacks survive. */
    @Override
    public Mono<GetSkillOutput> call(GetSkillInput input, ToolContext context) {
        return SkillReads.of(context, input.getSkillId())
                .map(reply -> Json.MAPPER.convertValue(Versioned.body(reply), GetSkillOutput.class));
    }
}
