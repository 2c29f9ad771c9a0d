package dev.chartermcp.embedded.ignitionrag.connectors;

import static java.util.Objects.requireNonNullElse;

import dev.chartermcp.api.ignitionrag.model.ConnectorQuery;
import dev.chartermcp.api.ignitionrag.model.ConnectorRows;
import dev.chartermcp.api.ignitionrag.model.DataConnector;
import dev.chartermcp.common.Variables;
import dev.chartermcp.embedded.ApiException;
import dev.chartermcp.embedded.ignitionrag.operator.OperatorFile;
import dev.chartermcp.embedded.ignitionrag.tenancy.Tenant;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** The databases that a tenant may read. */
@Component
public final class Connectors {
    private static final int DEFAULT_ROWS = 100;

    private final OperatorFile file;

    Connectors(OperatorFile file, Variables variables) {
        this.file = file;
        for (OperatorFile.Connector connector : file.connectors()) {
            Path path = file.resolve(connector.path());
            if (!Files.isRegularFile(path)) {
                variables.problem(
                        "The data connector \"%s\" names %s, which is not a file.".formatted(connector.id(), path));
            }
        }
    }

    List<DataConnector> list(Tenant tenant) {
        return visible(tenant).map(this::describe).toList();
    }

    public DataConnector require(Tenant tenant, String id) {
        return describe(entry(tenant, id));
    }

    public ConnectorRows query(Tenant tenant, String id, ConnectorQuery query) {
        return database(entry(tenant, id)).select(query.getQuery(), requireNonNullElse(query.getLimit(), DEFAULT_ROWS));
    }

    private OperatorFile.Connector entry(Tenant tenant, String id) {
        return visible(tenant)
                .filter(connector -> connector.id().equals(id))
                .findFirst()
                .orElseThrow(() -> ApiException.notFound("Data connector"));
    }

    private Stream<OperatorFile.Connector> visible(Tenant tenant) {
        return file.connectors().stream()
                .filter(connector -> connector.organizationIds() == null
                        || connector.organizationIds().contains(tenant.organizationId()));
    }

    private DataConnector describe(OperatorFile.Connector connector) {
        return new DataConnector()
                .id(connector.id())
                .name(requireNonNullElse(connector.name(), connector.id()))
                .type("sqlite")
                .description(connector.description())
                .tables(database(connector).tables());
    }

    private ReadOnlySqlite database(OperatorFile.Connector connector) {
        return new ReadOnlySqlite(file.resolve(connector.path()), Duration.ofSeconds(5));
    }
}
