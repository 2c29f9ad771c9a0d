package dev.chartermcp.embedded.ignitionrag.operator;

import dev.chartermcp.api.ignitionrag.model.McpCatalogEntry;
import dev.chartermcp.api.ignitionrag.server.McpCatalogApi;
import dev.chartermcp.embedded.ignitionrag.tenancy.Tenants;
import java.util.List;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

@RestController
final class McpCatalogController implements McpCatalogApi {
    private final OperatorFile file;

    McpCatalogController(OperatorFile file) {
        this.file = file;
    }

    @Override
    public Mono<List<McpCatalogEntry>> listMcpCatalog(ServerWebExchange exchange) {
        return Tenants.call(tenant -> file.mcpCatalog());
    }
}
