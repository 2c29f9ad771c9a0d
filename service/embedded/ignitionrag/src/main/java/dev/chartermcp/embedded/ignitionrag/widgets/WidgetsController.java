package dev.chartermcp.embedded.ignitionrag.widgets;

import static java.util.Objects.requireNonNullElse;

import dev.chartermcp.api.ignitionrag.model.CreateWidgetRequest;
import dev.chartermcp.api.ignitionrag.model.Deletion;
import dev.chartermcp.api.ignitionrag.model.UpdateWidgetRequest;
import dev.chartermcp.api.ignitionrag.model.Widget;
import dev.chartermcp.api.ignitionrag.model.WidgetAnalytics;
import dev.chartermcp.api.ignitionrag.server.WidgetsApi;
import dev.chartermcp.embedded.ignitionrag.tenancy.Tenants;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

@RestController
final class WidgetsController implements WidgetsApi {
    private static final int DEFAULT_DAYS = 30;

    private final WidgetStore widgets;
    private final WidgetUsage usage;

    WidgetsController(WidgetStore widgets, WidgetUsage usage) {
        this.widgets = widgets;
        this.usage = usage;
    }

    @Override
    public Mono<List<Widget>> listWidgets(ServerWebExchange exchange) {
        return Tenants.call(widgets::list);
    }

    @Override
    public Mono<Widget> createWidget(CreateWidgetRequest request, ServerWebExchange exchange) {
        return Tenants.call(tenant -> widgets.create(tenant, request));
    }

    @Override
    public Mono<Widget> getWidget(String widgetId, ServerWebExchange exchange) {
        return Tenants.call(tenant -> widgets.require(tenant, widgetId));
    }

    @Override
    public Mono<Widget> updateWidget(String widgetId, UpdateWidgetRequest request, ServerWebExchange exchange) {
        return Tenants.call(tenant -> widgets.update(tenant, widgetId, request));
    }

    @Override
    public Mono<Deletion> deleteWidget(String widgetId, ServerWebExchange exchange) {
        return Tenants.call(tenant -> widgets.delete(tenant, widgetId));
    }

    @Override
    public Mono<Widget> regenerateWidgetKey(String widgetId, ServerWebExchange exchange) {
        return Tenants.call(tenant -> widgets.regenerateKey(tenant, widgetId));
    }

    @Override
    public Mono<WidgetAnalytics> getWidgetAnalytics(
            String widgetId, @Nullable Integer days, ServerWebExchange exchange) {
        return Tenants.call(tenant ->
                usage.over(widgets.require(tenant, widgetId).getId(), requireNonNullElse(days, DEFAULT_DAYS)));
    }
}
