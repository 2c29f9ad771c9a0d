package dev.chartermcp.local.ignitionrag.skills;

import dev.chartermcp.api.ignitionrag.model.CreateSkillRequest;
import dev.chartermcp.api.ignitionrag.model.Deletion;
import dev.chartermcp.api.ignitionrag.model.Skill;
import dev.chartermcp.api.ignitionrag.model.UpdateSkillRequest;
import dev.chartermcp.local.Ids;
import dev.chartermcp.local.Timestamps;
import dev.chartermcp.local.ignitionrag.agents.BuiltinChoice;
import dev.chartermcp.local.ignitionrag.stored.JsonTable;
import dev.chartermcp.local.ignitionrag.stored.Lists;
import dev.chartermcp.local.ignitionrag.stored.Stored;
import dev.chartermcp.local.ignitionrag.tenancy.Tenant;
import dev.chartermcp.local.ignitionrag.workflows.WorkflowStore;
import dev.chartermcp.storage.Database;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.stereotype.Component;

/** Every tenant's skills. */
@Component
public final class SkillStore {
    private static final String PUBLISHED = "published";

    private final Database database;
    private final JsonTable<Skill> table;
    private final WorkflowStore workflows;
    private final ApplicationEventPublisher events;

    SkillStore(Database database, WorkflowStore workflows, ApplicationEventPublisher events) {
        this.database = database;
        table = new JsonTable<>(database, "skills", "Skill", Skill.class);
        this.workflows = workflows;
        this.events = events;
    }

    public Stored<Skill> require(Tenant tenant, String id) {
        return table.require(tenant, id);
    }

    /** Those of the skills that are in force: neither drafts nor archived. */
    public List<Skill> published(Tenant tenant, List<String> ids) {
        return ids.stream()
                .distinct()
                .map(id -> require(tenant, id).value())
                .filter(skill -> PUBLISHED.equals(skill.getStatus()))
                .toList();
    }

    List<Skill> list(Tenant tenant) {
        return table.list(tenant);
    }

    Skill create(Tenant tenant, CreateSkillRequest request) {
        String now = Timestamps.now();
        Skill blank = new Skill()
                .id(Ids.next("skill"))
                .name(request.getName())
                .status(PUBLISHED)
                .examples(List.of())
                .builtinTools(List.of())
                .mcpServerRefs(List.of())
                .workflowToolRefs(List.of())
                .createdByUserId(tenant.userId())
                .createdAt(now)
                .updatedAt(now);
        return table.insert(
                tenant,
                blank.getId(),
                checked(
                        tenant,
                        blank,
                        table.merge(blank, request, request.otherFields().keySet())));
    }

    Stored<Skill> update(Tenant tenant, String id, @Nullable String ifMatch, UpdateSkillRequest request) {
        return table.update(
                tenant,
                id,
                ifMatch,
                before -> checked(
                                tenant,
                                before,
                                table.merge(
                                        before, request, request.otherFields().keySet()))
                        .updatedAt(Timestamps.now()));
    }

    Deletion delete(Tenant tenant, String id) {
        database.atomically(() -> {
            table.delete(tenant, id);
            events.publishEvent(new SkillDeleted(tenant.organizationId(), id));
        });
        return new Deletion().success(true);
    }

    private Skill checked(Tenant tenant, Skill before, Skill after) {
        BuiltinChoice.parse(after.getBuiltinTools());
        Lists.added(before.getWorkflowToolRefs(), after.getWorkflowToolRefs())
                .forEach(id -> workflows.require(tenant, id));
        return after;
    }
}
