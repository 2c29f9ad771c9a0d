package dev.chartermcp.spi;

import dev.chartermcp.spi.contract.Catalogue;
import java.util.Map;

/** A catalogue with its handlers. The generator emits one for each contract folder, as a {@code ServiceLoader} service. */
public interface CatalogueModule {
    Catalogue catalogue();

    /** The class behind each tool that has no binding, by tool name. The server constructs them as Spring beans. */
    Map<String, Handler<?, ?>> handlers();

    /** The type parameters make a handler that has fallen behind its contract a compile error. */
    record Handler<I, O>(Class<I> input, Class<? extends ToolHandler<I, O>> type) {}
}
