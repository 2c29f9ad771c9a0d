package dev.chartermcp.embedded.ignitionrag.collections;

import static java.util.Objects.requireNonNullElse;

import dev.chartermcp.api.ignitionrag.model.ChunkList;
import dev.chartermcp.api.ignitionrag.model.Deletion;
import dev.chartermcp.api.ignitionrag.server.DocumentsApi;
import dev.chartermcp.embedded.ignitionrag.tenancy.Tenants;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

@RestController
final class DocumentsController implements DocumentsApi {
    private static final int DEFAULT_LIMIT = 20;

    private final CollectionStore collections;
    private final DocumentStore documents;
    private final ChunkStore chunks;

    DocumentsController(CollectionStore collections, DocumentStore documents, ChunkStore chunks) {
        this.collections = collections;
        this.documents = documents;
        this.chunks = chunks;
    }

    @Override
    public Mono<Deletion> deleteDocument(String collectionId, String documentId, ServerWebExchange exchange) {
        return Tenants.run(tenant -> documents.delete(collections.require(tenant, collectionId), documentId))
                .thenReturn(new Deletion().success(true));
    }

    @Override
    public Mono<ChunkList> listChunks(
            String collectionId,
            @Nullable Integer offset,
            @Nullable Integer limit,
            @Nullable String documentId,
            ServerWebExchange exchange) {
        return Tenants.call(tenant -> chunks.page(
                collections.require(tenant, collectionId),
                documentId == null ? null : documents.require(collectionId, documentId),
                requireNonNullElse(offset, 0),
                requireNonNullElse(limit, DEFAULT_LIMIT)));
    }
}
