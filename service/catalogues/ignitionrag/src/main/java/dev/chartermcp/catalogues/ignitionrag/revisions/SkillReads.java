package dev.chartermcp.catalogues.ignitionrag.revisions;

import dev.chartermcp.api.ignitionrag.client.SkillsClient;
import dev.chartermcp.api.ignitionrag.model.Skill;
import dev.chartermcp.spi.BackendException;
import dev.chartermcp.spi.CallerContext;
import dev.chartermcp.spi.NotOfferedException;
import org.springframework.http.ResponseEntity;
import reactor.core.publisher.Mono;

/** Reads one skill, from the list where the backend's API has no such read. */
public final class SkillReads {

    private SkillReads() {}

    public static Mono<ResponseEntity<Skill>> of(CallerContext context, String skillId) {
        SkillsClient skills = context.backend(SkillsClient.class);
        return skills.getSkill(skillId)
                .onErrorResume(
                        NotOfferedException.class,
                        lacking -> skills.listSkills()
                                .flatMapIterable(all -> all)
                                .filter(skill -> skill.getId().equalsIgnoreCase(skillId))
                                .next()
                                .map(ResponseEntity::ok)
                                .switchIfEmpty(Mono.error(() -> new BackendException(
                                        404,
                                        "NOT_FOUND",
                                        "Skill not found.",
                                        "Check the id against list_skills.",
                                        null))));
    }
}
