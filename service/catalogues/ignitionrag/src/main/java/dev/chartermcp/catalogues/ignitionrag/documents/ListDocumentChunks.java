package dev.chartermcp.catalogues.ignitionrag.documents;

import static java.util.Objects.requireNonNullElse;

import dev.chartermcp.api.ignitionrag.client.DocumentsClient;
import dev.chartermcp.api.ignitionrag.model.ChunkList;
import dev.chartermcp.api.ignitionrag.model.Passage;
import dev.chartermcp.api.ignitionrag.tools.ListDocumentChunksInput;
import dev.chartermcp.api.ignitionrag.tools.ListDocumentChunksOutput;
import dev.chartermcp.api.ignitionrag.tools.ListDocumentChunksTool;
import dev.chartermcp.spi.ToolContext;
import dev.chartermcp.spi.ToolException;
import java.util.ArrayList;
import java.util.List;
import reactor.core.publisher.Mono;

/** A backend may ignore {@code documentId} and list the whole collection, so its pages are sifted here. */
public final class ListDocumentChunks implements ListDocumentChunksTool {
    private static final int DEFAULT_LIMIT = 20;
    private static final int PAGE = 100;

    /** Bounds one call's requests. The caller goes on from {@code nextOffset}. */
    private static final int MAX_PAGES = 20;

    private final DocumentMapper mapper;

    ListDocumentChunks(DocumentMapper mapper) {
        this.mapper = mapper;
    }

    @Override
    public Mono<ListDocumentChunksOutput> call(ListDocumentChunksInput input, ToolContext context) {
        int offset = requireNonNullElse(input.getOffset(), 0);
        return gather(context.backend(DocumentsClient.class), input, offset, MAX_PAGES, new ArrayList<>())
                .filter(found -> input.getDocumentId() == null
                        || offset > 0
                        || found.getHasMore()
                        || !found.getChunks().isEmpty())
                .switchIfEmpty(Mono.error(() -> new ToolException(
                        "NOT_FOUND",
                        "No passage of the collection names this document.",
                        "Take the id from list_collection_documents, or leave documentId out to list all passages.")));
    }

    private Mono<ListDocumentChunksOutput> gather(
            DocumentsClient backend, ListDocumentChunksInput input, int offset, int pagesLeft, List<Passage> found) {
        String documentId = input.getDocumentId();
        int wanted = requireNonNullElse(input.getLimit(), DEFAULT_LIMIT);
        return backend.listChunks(input.getCollectionId(), offset, documentId == null ? wanted : PAGE, documentId)
                .flatMap(page -> {
                    int read = 0;
                    for (Passage chunk : page.getChunks()) {
                        if (documentId == null || documentId.equals(chunk.getDocumentId())) {
                            if (found.size() == wanted) {
                                break;
                            }
                            found.add(chunk);
                        }
                        read++;
                    }
                    boolean hasMore = read < page.getChunks().size() || (page.getHasMore() && read > 0);
                    if (hasMore && found.size() < wanted && pagesLeft > 1) {
                        return gather(backend, input, offset + read, pagesLeft - 1, found);
                    }
                    var output = mapper.toOutput(new ChunkList().chunks(found).hasMore(hasMore));
                    return Mono.just(hasMore ? output.nextOffset(offset + read) : output);
                });
    }
}
