package dev.chartermcp.embedded.ignitionrag.widgets;

import dev.chartermcp.api.ignitionrag.model.CreateWidgetRequest;
import dev.chartermcp.api.ignitionrag.model.Deletion;
import dev.chartermcp.api.ignitionrag.model.UpdateWidgetRequest;
import dev.chartermcp.api.ignitionrag.model.Widget;
import dev.chartermcp.embedded.ApiException;
import dev.chartermcp.embedded.Ids;
import dev.chartermcp.embedded.Timestamps;
import dev.chartermcp.embedded.ignitionrag.agents.AgentStore;
import dev.chartermcp.embedded.ignitionrag.collections.CollectionStore;
import dev.chartermcp.embedded.ignitionrag.models.Models;
import dev.chartermcp.embedded.ignitionrag.stored.Lists;
import dev.chartermcp.embedded.ignitionrag.stored.ResourceTable;
import dev.chartermcp.embedded.ignitionrag.stored.Stored;
import dev.chartermcp.embedded.ignitionrag.tenancy.Tenant;
import dev.chartermcp.storage.Database;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Every tenant's widgets. */
@Component
final class WidgetStore {
    private static final String KEY_PREFIX = "wk";

    private final ResourceTable<Widget> table;
    private final AgentStore agents;
    private final CollectionStore collections;
    private final Models models;

    WidgetStore(Database database, AgentStore agents, CollectionStore collections, Models models) {
        table = new ResourceTable<>(database, "widgets", "Widget", Widget.class, this::checked);
        this.agents = agents;
        this.collections = collections;
        this.models = models;
    }

    List<Widget> list(Tenant tenant) {
        return table.list(tenant);
    }

    Widget require(Tenant tenant, String id) {
        return table.require(tenant, id).value();
    }

    Stored<Widget> activeWithKey(String publicKey) {
        return table.where("body ->> 'publicKey' = :key AND body ->> 'isActive'", Map.of("key", publicKey)).stream()
                .findFirst()
                .orElseThrow(() -> ApiException.notFound("Widget"));
    }

    Widget create(Tenant tenant, CreateWidgetRequest request) {
        request.setLlmSource(llmSource(request.getLlmSource(), request.getLlmConfigId(), request.getLlmModel()));
        Widget defaults = new Widget()
                .publicKey(Ids.secret(KEY_PREFIX))
                .allowedOrigins(List.of())
                .llmSource("inherit")
                .isActive(true);
        return table.create(tenant, "widget", defaults, request, request.otherFields());
    }

    Widget update(Tenant tenant, String id, UpdateWidgetRequest request) {
        request.setLlmSource(llmSource(request.getLlmSource(), request.getLlmConfigId(), request.getLlmModel()));
        return table.patch(tenant, id, null, request, request.otherFields()).value();
    }

    Widget regenerateKey(Tenant tenant, String id) {
        return table.update(
                        tenant,
                        id,
                        null,
                        widget -> widget.publicKey(Ids.secret(KEY_PREFIX)).updatedAt(Timestamps.now()))
                .value();
    }

    Deletion delete(Tenant tenant, String id) {
        table.delete(tenant, id);
        return new Deletion().success(true);
    }

    private Widget checked(Tenant tenant, Widget before, Widget after) {
        changed(before.getAgentId(), after.getAgentId()).ifPresent(id -> agents.require(tenant, id));
        changed(before.getCollectionId(), after.getCollectionId()).ifPresent(id -> collections.require(tenant, id));
        changed(before.getLlmConfigId(), after.getLlmConfigId()).ifPresent(models::require);
        return after.allowedOrigins(Lists.orEmpty(after.getAllowedOrigins()).stream()
                .map(Origins::normalise)
                .distinct()
                .toList());
    }

    /** A request that names a model and no source means that model, which "inherit" would ignore. */
    private static @Nullable String llmSource(
            @Nullable String given, @Nullable String configId, @Nullable String model) {
        return given == null && (configId != null || model != null) ? "custom" : given;
    }

    private static Optional<String> changed(@Nullable String before, @Nullable String after) {
        return Optional.ofNullable(after).filter(id -> !id.equals(before));
    }
}
