package dev.chartermcp.catalogues.ignitionrag.skills;

import dev.chartermcp.api.ignitionrag.client.SkillsClient;
import dev.chartermcp.api.ignitionrag.model.Skill;
import dev.chartermcp.api.ignitionrag.model.UpdateSkillRequest;
import dev.chartermcp.api.ignitionrag.tools.UpdateSkillInput;
import dev.chartermcp.api.ignitionrag.tools.UpdateSkillOutput;
import dev.chartermcp.api.ignitionrag.tools.UpdateSkillTool;
import dev.chartermcp.catalogues.ignitionrag.revisions.Revisions;
import dev.chartermcp.catalogues.ignitionrag.revisions.Versioned;
import dev.chartermcp.spi.ToolContext;
import reactor.core.publisher.Mono;

public final class UpdateSkill implements UpdateSkillTool {
    private final Revisions revisions;
    private final SkillMapper mapper;

    UpdateSkill(Revisions revisions, SkillMapper mapper) {
        this.revisions = revisions;
        this.mapper = mapper;
    }

    @Override
    public Mono<UpdateSkillOutput> call(UpdateSkillInput input, ToolContext context) {
        return revisions
                .ofSkill(
                        context,
                        input.getSkillId(),
                        (stored, ifMatch) -> context.backend(SkillsClient.class)
                                .updateSkill(
                                        input.getSkillId(), ifMatch, withStoredLists(mapper.toRequest(input), stored)))
                .map(reply -> mapper.toOutput(Versioned.body(reply)));
    }

    /** The platform's published schema gives these four a default of {@code []}, so leaving one out may empty it. */
    private static UpdateSkillRequest withStoredLists(UpdateSkillRequest request, Skill stored) {
        return request.examples(request.hasExamples() ? request.getExamples() : stored.getExamples())
                .builtinTools(request.hasBuiltinTools() ? request.getBuiltinTools() : stored.getBuiltinTools())
                .mcpServerRefs(request.hasMcpServerRefs() ? request.getMcpServerRefs() : stored.getMcpServerRefs())
                .workflowToolRefs(
                        request.hasWorkflowToolRefs() ? request.getWorkflowToolRefs() : stored.getWorkflowToolRefs());
    }
}
