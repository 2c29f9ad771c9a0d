package dev.chartermcp.embedded.ignitionrag.executors;

import dev.chartermcp.api.ignitionrag.model.Passage;
import dev.chartermcp.embedded.ignitionrag.collections.CollectionStore;
import dev.chartermcp.embedded.ignitionrag.engine.NodeCall;
import dev.chartermcp.embedded.ignitionrag.engine.Preflight;
import dev.chartermcp.embedded.ignitionrag.retrieval.Retrieval;
import dev.chartermcp.embedded.ignitionrag.retrieval.Search;
import java.util.List;
import org.springframework.stereotype.Component;

/** Collections as nodes use them. */
@Component
public final class NodeCollections {
    private final CollectionStore collections;
    private final Retrieval retrieval;

    NodeCollections(CollectionStore collections, Retrieval retrieval) {
        this.collections = collections;
        this.retrieval = retrieval;
    }

    public List<Passage> search(NodeCall call, String collectionId, Search search) {
        return retrieval.search(call.tenant(), collectionId, search).passages();
    }

    public void check(Preflight preflight, String collectionId) {
        preflight.expect(
                () -> collections.require(preflight.tenant(), collectionId),
                "Set collectionId to an id from list_collections.");
    }
}
