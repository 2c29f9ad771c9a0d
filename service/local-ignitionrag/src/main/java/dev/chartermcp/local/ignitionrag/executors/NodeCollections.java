package dev.chartermcp.local.ignitionrag.executors;

import static java.util.Objects.requireNonNull;

import dev.chartermcp.api.ignitionrag.model.Passage;
import dev.chartermcp.local.Blocking;
import dev.chartermcp.local.ignitionrag.collections.CollectionStore;
import dev.chartermcp.local.ignitionrag.engine.NodeCall;
import dev.chartermcp.local.ignitionrag.engine.Preflight;
import dev.chartermcp.local.ignitionrag.retrieval.Retrieval;
import dev.chartermcp.local.ignitionrag.retrieval.Search;
import java.util.List;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;

/**
 * Collections as nodes use them. Stopping a run interrupts its thread, and an interrupt would close the files of the
 * search index, so the work is done on another thread while the run's own only waits.
 */
@Component
public final class NodeCollections {
    private final CollectionStore collections;
    private final Retrieval retrieval;

    NodeCollections(CollectionStore collections, Retrieval retrieval) {
        this.collections = collections;
        this.retrieval = retrieval;
    }

    public static <T> T shielded(Supplier<T> work) {
        return requireNonNull(Blocking.call(work).block());
    }

    public List<Passage> search(NodeCall call, String collectionId, Search search) {
        return shielded(
                () -> retrieval.search(call.tenant(), collectionId, search).passages());
    }

    public void check(Preflight preflight, String collectionId) {
        preflight.expect(
                () -> collections.require(preflight.tenant(), collectionId),
                "Set collectionId to an id from list_collections.");
    }
}
