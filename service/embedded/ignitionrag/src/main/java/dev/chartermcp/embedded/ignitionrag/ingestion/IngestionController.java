package dev.chartermcp.embedded.ignitionrag.ingestion;

import dev.chartermcp.api.ignitionrag.model.IngestDocumentRequest;
import dev.chartermcp.api.ignitionrag.model.IngestUrlRequest;
import dev.chartermcp.api.ignitionrag.model.Ingestion;
import dev.chartermcp.api.ignitionrag.server.IngestionApi;
import dev.chartermcp.embedded.ApiException;
import dev.chartermcp.embedded.ignitionrag.extraction.Extracted;
import dev.chartermcp.embedded.ignitionrag.extraction.Extraction;
import dev.chartermcp.embedded.ignitionrag.extraction.Refusals;
import dev.chartermcp.embedded.ignitionrag.tenancy.Tenants;
import dev.chartermcp.outbound.Outbound;
import dev.chartermcp.outbound.OutboundRequest;
import dev.chartermcp.outbound.OutboundResponse;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

@RestController
final class IngestionController implements IngestionApi {
    private static final int MAX_REDIRECTS = 5;

    private final Ingester ingester;
    private final Outbound outbound;

    IngestionController(Ingester ingester, Outbound outbound) {
        this.ingester = ingester;
        this.outbound = outbound;
    }

    @Override
    public Mono<Ingestion> ingestDocument(IngestDocumentRequest request, ServerWebExchange exchange) {
        String name = request.getFilename().strip();
        return Tenants.call(tenant -> ingester.replace(
                tenant, request.getCollectionId(), name, null, () -> Extraction.ofFile(name, request.getContent())));
    }

    @Override
    public Mono<Ingestion> ingestFile(ServerWebExchange exchange) {
        return Upload.of(exchange)
                .flatMap(upload -> Tenants.call(tenant -> ingester.replace(
                        tenant,
                        upload.collectionId(),
                        upload.filename(),
                        null,
                        () -> Extraction.ofBytes(upload.filename(), upload.contentType(), upload.bytes()))));
    }

    @Override
    public Mono<Ingestion> ingestUrl(IngestUrlRequest request, ServerWebExchange exchange) {
        String url = request.getUrl().strip();
        return Tenants.call(tenant -> ingester.replace(tenant, request.getCollectionId(), url, url, () -> fetch(url)));
    }

    private Extracted fetch(String url) {
        OutboundResponse page = outbound.send(OutboundRequest.get(url)
                        .withHeader("Accept", "text/html, text/*;q=0.9, */*;q=0.5")
                        .withMaxRedirects(MAX_REDIRECTS)
                        .withMaxBytes(Refusals.MAX_FILE_BYTES))
                .blockOptional()
                .orElseThrow();
        if (!page.successful()) {
            throw new ApiException(
                    400, "URL_FETCH_FAILED", "The URL answered HTTP " + page.status() + ", so nothing was ingested.");
        }
        return Extraction.ofPage(page);
    }
}
