package dev.chartermcp.embedded.ignitionrag.models;

import dev.chartermcp.api.ignitionrag.model.LlmConfig;
import dev.chartermcp.api.ignitionrag.server.LlmConfigsApi;
import dev.chartermcp.embedded.ignitionrag.tenancy.Tenants;
import java.util.List;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

@RestController
final class LlmConfigsController implements LlmConfigsApi {
    private final Models models;

    LlmConfigsController(Models models) {
        this.models = models;
    }

    @Override
    public Mono<List<LlmConfig>> listLlmConfigs(ServerWebExchange exchange) {
        return Tenants.call(tenant -> models.list());
    }
}
