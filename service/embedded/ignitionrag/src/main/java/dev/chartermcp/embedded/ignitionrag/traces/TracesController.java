package dev.chartermcp.embedded.ignitionrag.traces;

import static java.util.Objects.requireNonNullElse;

import dev.chartermcp.api.ignitionrag.model.Trace;
import dev.chartermcp.api.ignitionrag.model.TraceSummary;
import dev.chartermcp.api.ignitionrag.server.TracesApi;
import dev.chartermcp.embedded.ignitionrag.tenancy.Tenants;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

@RestController
final class TracesController implements TracesApi {
    private static final int DEFAULT_LIMIT = 20;

    private final Traces traces;

    TracesController(Traces traces) {
        this.traces = traces;
    }

    @Override
    public Mono<List<TraceSummary>> listTraces(
            @Nullable String kind,
            @Nullable String status,
            @Nullable String workflowId,
            @Nullable String agentId,
            @Nullable Integer limit,
            ServerWebExchange exchange) {
        int count = requireNonNullElse(limit, DEFAULT_LIMIT);

        return Tenants.call(tenant -> traces.list(tenant, new Traces.Filter(kind, status, workflowId, agentId), count));
    }

    @Override
    public Mono<Trace> getTrace(String traceId, ServerWebExchange exchange) {
        return Tenants.call(tenant -> traces.require(tenant, traceId));
    }
}
