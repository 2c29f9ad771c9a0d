package dev.chartermcp.embedded.ignitionrag.skills;

import dev.chartermcp.api.ignitionrag.model.CreateSkillRequest;
import dev.chartermcp.api.ignitionrag.model.Deletion;
import dev.chartermcp.api.ignitionrag.model.Skill;
import dev.chartermcp.api.ignitionrag.model.UpdateSkillRequest;
import dev.chartermcp.api.ignitionrag.server.SkillsApi;
import dev.chartermcp.embedded.ignitionrag.tenancy.Tenants;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

@RestController
final class SkillsController implements SkillsApi {
    private final SkillStore skills;

    SkillsController(SkillStore skills) {
        this.skills = skills;
    }

    @Override
    public Mono<List<Skill>> listSkills(ServerWebExchange exchange) {
        return Tenants.call(skills::list);
    }

    @Override
    public Mono<Skill> createSkill(CreateSkillRequest request, ServerWebExchange exchange) {
        return Tenants.call(tenant -> skills.create(tenant, request));
    }

    @Override
    public Mono<ResponseEntity<Skill>> getSkill(String skillId, ServerWebExchange exchange) {
        return Tenants.call(tenant -> skills.require(tenant, skillId).withEtag());
    }

    @Override
    public Mono<ResponseEntity<Skill>> updateSkill(
            String skillId, @Nullable String ifMatch, UpdateSkillRequest request, ServerWebExchange exchange) {
        return Tenants.call(
                tenant -> skills.update(tenant, skillId, ifMatch, request).withEtag());
    }

    @Override
    public Mono<Deletion> deleteSkill(String skillId, ServerWebExchange exchange) {
        return Tenants.call(tenant -> skills.delete(tenant, skillId));
    }
}
