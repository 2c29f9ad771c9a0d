package dev.chartermcp.embedded.ignitionrag.skills;

import dev.chartermcp.api.ignitionrag.model.CreateSkillRequest;
import dev.chartermcp.api.ignitionrag.model.Deletion;
import dev.chartermcp.api.ignitionrag.model.Skill;
import dev.chartermcp.api.ignitionrag.model.UpdateSkillRequest;
import dev.chartermcp.embedded.ignitionrag.stored.Lists;
import dev.chartermcp.embedded.ignitionrag.stored.ResourceTable;
import dev.chartermcp.embedded.ignitionrag.stored.Stored;
import dev.chartermcp.embedded.ignitionrag.tenancy.Tenant;
import dev.chartermcp.embedded.ignitionrag.workflows.WorkflowStore;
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
    private final ResourceTable<Skill> table;
    private final WorkflowStore workflows;
    private final ApplicationEventPublisher events;

    SkillStore(Database database, WorkflowStore workflows, ApplicationEventPublisher events) {
        this.database = database;
        table = new ResourceTable<>(database, "skills", "Skill", Skill.class, this::checked);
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
        Skill defaults = new Skill()
                .status(PUBLISHED)
                .examples(List.of())
                .builtinTools(List.of())
                .mcpServerRefs(List.of())
                .workflowToolRefs(List.of())
                .createdByUserId(tenant.userId());
        return table.create(tenant, "skill", defaults, request, request.otherFields());
    }

    Stored<Skill> update(Tenant tenant, String id, @Nullable String ifMatch, UpdateSkillRequest request) {
        return table.patch(tenant, id, ifMatch, request, request.otherFields());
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
