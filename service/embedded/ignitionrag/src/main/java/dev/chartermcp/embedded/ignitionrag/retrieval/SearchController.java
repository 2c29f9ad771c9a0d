package dev.chartermcp.embedded.ignitionrag.retrieval;

import dev.chartermcp.api.ignitionrag.model.SearchResults;
import dev.chartermcp.api.ignitionrag.server.SearchApi;
import dev.chartermcp.embedded.ignitionrag.tenancy.Tenants;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

@RestController
final class SearchController implements SearchApi {
    private final Retrieval retrieval;

    SearchController(Retrieval retrieval) {
        this.retrieval = retrieval;
    }

    @Override
    public Mono<SearchResults> searchCollection(
            String collectionId, String q, @Nullable Integer limit, ServerWebExchange exchange) {

        return Tenants.call(tenant ->
                        retrieval.search(tenant, collectionId, Search.of(q).topK(limit)))
                .map(found ->
                        new SearchResults().query(q).results(found.passages()).steps(found.steps()));
    }
}
