package dev.chartermcp.embedded.ignitionrag;

import dev.chartermcp.embedded.EmbeddedBackend;
import dev.chartermcp.spi.contract.BackendContract;
import dev.chartermcp.spi.contract.Catalogue;
import org.springframework.util.function.SingletonSupplier;

/** A local RAG platform behind the IgnitionRAG contract. */
public final class IgnitionRagBackend implements EmbeddedBackend {
    public static final String CATALOGUE = "ignitionrag";

    private record Contracts(BackendContract internal, BackendContract open) {}

    private final SingletonSupplier<Contracts> contracts = SingletonSupplier.of(IgnitionRagBackend::load);

    @Override
    public String catalogue() {
        return CATALOGUE;
    }

    @Override
    public BackendContract contract() {
        return contracts.obtain().internal();
    }

    /** The routes for holders of a client key. */
    public BackendContract publicContract() {
        return contracts.obtain().open();
    }

    private static Contracts load() {
        Catalogue catalogue = Catalogue.load(CATALOGUE);
        return new Contracts(catalogue.backend(), catalogue.through("public").backend());
    }
}
