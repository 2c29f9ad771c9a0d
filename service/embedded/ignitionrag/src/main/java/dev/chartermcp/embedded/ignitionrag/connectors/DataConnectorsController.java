package dev.chartermcp.embedded.ignitionrag.connectors;

import dev.chartermcp.api.ignitionrag.model.ConnectorQuery;
import dev.chartermcp.api.ignitionrag.model.ConnectorRows;
import dev.chartermcp.api.ignitionrag.model.DataConnector;
import dev.chartermcp.api.ignitionrag.server.DataConnectorsApi;
import dev.chartermcp.embedded.ignitionrag.tenancy.Tenants;
import java.util.List;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

@RestController
final class DataConnectorsController implements DataConnectorsApi {
    private final Connectors connectors;

    DataConnectorsController(Connectors connectors) {
        this.connectors = connectors;
    }

    @Override
    public Mono<List<DataConnector>> listDataConnectors(ServerWebExchange exchange) {
        return Tenants.call(connectors::list);
    }

    @Override
    public Mono<ConnectorRows> queryDataConnector(
            String connectorId, ConnectorQuery query, ServerWebExchange exchange) {
        return Tenants.call(tenant -> connectors.query(tenant, connectorId, query));
    }
}
