package dev.chartermcp.embedded.ignitionrag.collections;

import dev.chartermcp.api.ignitionrag.model.CreateCollectionRequest;
import dev.chartermcp.api.ignitionrag.model.Deletion;
import dev.chartermcp.api.ignitionrag.model.DocumentCollection;
import dev.chartermcp.api.ignitionrag.model.DocumentList;
import dev.chartermcp.api.ignitionrag.model.QualityReport;
import dev.chartermcp.api.ignitionrag.model.RagConfig;
import dev.chartermcp.api.ignitionrag.model.UpdateCollectionRequest;
import dev.chartermcp.api.ignitionrag.server.CollectionsApi;
import dev.chartermcp.embedded.ignitionrag.tenancy.Tenants;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

@RestController
final class CollectionsController implements CollectionsApi {
    private final CollectionStore collections;
    private final DocumentStore documents;
    private final QualityReports reports;

    CollectionsController(CollectionStore collections, DocumentStore documents, QualityReports reports) {
        this.collections = collections;
        this.documents = documents;
        this.reports = reports;
    }

    /** Nothing here is shared between organisations, or public. */
    @Override
    public Mono<List<DocumentCollection>> listCollections(
            @Nullable Boolean includeShared, @Nullable Boolean includePublic, ServerWebExchange exchange) {
        return Tenants.call(collections::list);
    }

    @Override
    public Mono<DocumentCollection> createCollection(CreateCollectionRequest request, ServerWebExchange exchange) {
        return Tenants.call(tenant -> collections.create(tenant, request));
    }

    @Override
    public Mono<DocumentCollection> updateCollection(
            String collectionId, UpdateCollectionRequest changes, ServerWebExchange exchange) {
        return Tenants.call(tenant -> collections.update(tenant, collectionId, changes));
    }

    @Override
    public Mono<Deletion> deleteCollection(String collectionId, ServerWebExchange exchange) {
        return Tenants.run(tenant -> collections.delete(tenant, collectionId))
                .thenReturn(new Deletion().success(true).permanent(true));
    }

    @Override
    public Mono<RagConfig> setRagConfig(String collectionId, RagConfig changes, ServerWebExchange exchange) {
        return Tenants.call(tenant -> collections.configure(tenant, collectionId, changes));
    }

    @Override
    public Mono<DocumentList> listDocuments(String collectionId, ServerWebExchange exchange) {
        return Tenants.call(
                tenant -> new DocumentList().documents(documents.newest(collections.require(tenant, collectionId))));
    }

    @Override
    public Mono<QualityReport> getQualityReport(String collectionId, ServerWebExchange exchange) {
        return Tenants.call(tenant -> reports.of(collections.require(tenant, collectionId)));
    }
}
