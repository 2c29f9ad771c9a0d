package dev.chartermcp.catalogues.ignitionrag.skills;

import dev.chartermcp.api.ignitionrag.model.Skill;
import dev.chartermcp.api.ignitionrag.model.UpdateSkillRequest;
import dev.chartermcp.api.ignitionrag.tools.ListAgentSkillsOutput;
import dev.chartermcp.api.ignitionrag.tools.UpdateSkillInput;
import dev.chartermcp.api.ignitionrag.tools.UpdateSkillOutput;
import dev.chartermcp.catalogues.ignitionrag.StrictMapping;
import java.util.List;
import org.mapstruct.Mapper;

@Mapper(config = StrictMapping.class)
interface SkillMapper {
    UpdateSkillRequest toRequest(UpdateSkillInput input);

    UpdateSkillOutput toOutput(Skill skill);

    ListAgentSkillsOutput toOutput(String agentId, List<Skill> skills, List<String> unavailableSkillIds);
}
