package dev.chartermcp.embedded.ignitionrag.retrieval;

import dev.chartermcp.api.ignitionrag.model.Passage;
import dev.chartermcp.api.ignitionrag.model.RagConfig;
import dev.chartermcp.common.Json;
import dev.chartermcp.embedded.ApiException;
import dev.chartermcp.embedded.ignitionrag.collections.ChunkId;
import dev.chartermcp.embedded.ignitionrag.collections.ChunkStore;
import dev.chartermcp.embedded.ignitionrag.collections.ChunkStore.Stored;
import dev.chartermcp.embedded.ignitionrag.collections.CollectionStore;
import dev.chartermcp.embedded.ignitionrag.collections.DocumentStore;
import dev.chartermcp.embedded.ignitionrag.collections.RagSettings;
import dev.chartermcp.embedded.ignitionrag.embedding.Embedder;
import dev.chartermcp.embedded.ignitionrag.index.SearchIndex;
import dev.chartermcp.embedded.ignitionrag.models.Models;
import dev.chartermcp.embedded.ignitionrag.retrieval.Search.Mode;
import dev.chartermcp.embedded.ignitionrag.tenancy.Tenant;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import org.springframework.stereotype.Component;

/** Searches a tenant's collections. Every method blocks, and none finds another tenant's collection. */
@Component
public final class Retrieval {
    private static final int MAX_RESULTS = 50;

    /** Fusion and reranking can only promote what the first stage has found. */
    private static final int MIN_CANDIDATES = 40;

    private final CollectionStore collections;
    private final DocumentStore documents;
    private final ChunkStore chunks;
    private final SearchIndex index;
    private final Embedder embedder;
    private final Models models;

    Retrieval(
            CollectionStore collections,
            DocumentStore documents,
            ChunkStore chunks,
            SearchIndex index,
            Embedder embedder,
            Models models) {
        this.collections = collections;
        this.documents = documents;
        this.chunks = chunks;
        this.index = index;
        this.embedder = embedder;
        this.models = models;
    }

    public Found search(Tenant tenant, String collectionId, Search search) {
        RagSettings settings = collections.settings(tenant, collectionId);
        for (RagConfig override : search.overrides()) {
            settings = settings.with(override);
        }
        if (search.query().isBlank()) {
            throw ApiException.invalid("The query is empty.");
        }
        boolean configured = search.mode() == Mode.CONFIGURED;
        ModelSteps steps = new ModelSteps(models, settings, new CopyOnWriteArrayList<>());
        QueryPlan plan = configured
                ? QueryPlan.enhanced(search, steps, () -> filenames(tenant, collectionId))
                : QueryPlan.plain(search);
        SearchRun run = new SearchRun(index, embedder, collectionId, plan, steps);

        int wanted = Math.min(Objects.requireNonNullElse(search.topK(), settings.results()), MAX_RESULTS);
        int depth = Math.max(MIN_CANDIDATES, 2 * wanted);
        boolean reranking = configured && settings.uses("reranking");
        List<Scored<Stored>> ranked = run.candidates(search.mode(), depth).stream()
                .flatMap(hit -> chunks.find(hit.item()).map(stored -> new Scored<>(stored, hit.score())).stream())
                .limit(reranking ? depth : wanted)
                .toList();
        if (reranking) {
            ranked = run.rerank(ranked.stream().map(Scored::item).toList());
        }
        List<Passage> passages = ranked.stream()
                .limit(wanted)
                .map(hit -> hit.item().passage().score(hit.rounded()))
                .toList();
        if (configured && settings.uses("contextualRetrieval")) {
            steps.log().add("contextualRetrieval");
            passages =
                    passages.stream().map(passage -> widen(tenant, passage, 1)).toList();
        }
        return new Found(passages, List.copyOf(steps.log()));
    }

    /** Every chunk of the collection, in the order of ingestion and without scores. */
    public List<Passage> passages(Tenant tenant, String collectionId) {
        return chunks.ofCollection(collections.require(tenant, collectionId));
    }

    public List<String> filenames(Tenant tenant, String collectionId) {
        return documents.filenamesById(collections.require(tenant, collectionId)).values().stream()
                .distinct()
                .sorted()
                .toList();
    }

    /** A copy of the passage whose content takes in up to {@code window} chunks on each side of it. */
    public Passage widen(Tenant tenant, Passage passage, int window) {
        String documentId = passage.getDocumentId();
        Integer position = passage.getChunkIndex();
        List<String> texts = documentId == null || position == null
                ? List.of()
                : chunks.around(tenant, new ChunkId(documentId, position), window);
        Passage copy = Json.MAPPER.treeToValue(Json.MAPPER.valueToTree(passage), Passage.class);
        return texts.isEmpty() ? copy : copy.content(String.join("\n\n", texts));
    }
}
