package dev.chartermcp.embedded;

import dev.chartermcp.spi.contract.BackendContract;
import dev.chartermcp.spi.contract.Catalogue;

/**
 * A backend that Charter can run itself. The implementing class's package is scanned for components, which may ask
 * for the backend itself, a {@code Database}, its {@code JdbcClient}, the {@code Variables}, the {@link BackendFolder},
 * an {@code Outbound} and a {@code Clock}. Migrations are read from {@code db/<catalogue>}.
 *
 * <p>The components exist only in the process that owns the data, so they may recover and schedule freely.
 */
public interface EmbeddedBackend {
    String catalogue();

    /** The operations that requests are checked against before a controller sees them. */
    default BackendContract contract() {
        return Catalogue.load(catalogue()).backend();
    }
}
