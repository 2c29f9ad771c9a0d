package dev.chartermcp.embedded.ignitionrag.ingestion;

import dev.chartermcp.api.ignitionrag.model.Ingestion;
import dev.chartermcp.common.Digests;
import dev.chartermcp.embedded.ApiException;
import dev.chartermcp.embedded.Ids;
import dev.chartermcp.embedded.ignitionrag.chunking.Chunking;
import dev.chartermcp.embedded.ignitionrag.chunking.Strategy;
import dev.chartermcp.embedded.ignitionrag.collections.Chunk;
import dev.chartermcp.embedded.ignitionrag.collections.CollectionStore;
import dev.chartermcp.embedded.ignitionrag.collections.DocumentStore;
import dev.chartermcp.embedded.ignitionrag.collections.DocumentStore.Version;
import dev.chartermcp.embedded.ignitionrag.collections.NewDocument;
import dev.chartermcp.embedded.ignitionrag.embedding.Embedder;
import dev.chartermcp.embedded.ignitionrag.extraction.Extracted;
import dev.chartermcp.embedded.ignitionrag.extraction.Extraction;
import dev.chartermcp.embedded.ignitionrag.extraction.Format;
import dev.chartermcp.embedded.ignitionrag.index.SearchIndex;
import dev.chartermcp.embedded.ignitionrag.tenancy.Tenant;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * Reads, splits, embeds and stores a document, all or nothing. Sending the same text under the same name again adds
 * nothing, so a retry is safe; it only splits the text anew if the collection's strategy has changed.
 */
@Component
public final class Ingester {

    private static final int MAX_NAME_CHARS = 2_000;

    private final CollectionStore collections;
    private final DocumentStore documents;
    private final Chunking chunking;
    private final Embedder embedder;
    private final SearchIndex index;

    Ingester(
            CollectionStore collections,
            DocumentStore documents,
            Chunking chunking,
            Embedder embedder,
            SearchIndex index) {
        this.collections = collections;
        this.documents = documents;
        this.chunking = chunking;
        this.embedder = embedder;
        this.index = index;
    }

    /** Adds a text beside any of the same name, as a workflow does that stores each of its results. */
    public Ingestion ingest(Tenant tenant, String collectionId, String filename, String content) {
        String name = filename.strip();
        return ingest(tenant, collectionId, name, null, false, () -> Extraction.ofFile(name, content));
    }

    /** Makes this the one document of its name that is searched. */
    Ingestion replace(
            Tenant tenant, String collectionId, String filename, @Nullable String url, Supplier<Extracted> source) {
        return ingest(tenant, collectionId, filename, url, true, source);
    }

    private Ingestion ingest(
            Tenant tenant,
            String collectionId,
            String filename,
            @Nullable String url,
            boolean replacing,
            Supplier<Extracted> source) {
        Strategy chosen = collections
                .chunkingStrategy(tenant, collectionId)
                .map(Strategy::of)
                .orElse(null);
        if (filename.isEmpty() || filename.length() > MAX_NAME_CHARS) {
            throw ApiException.invalid(
                    "A document's filename or URL must have 1 to " + MAX_NAME_CHARS + " characters.");
        }
        ReportDraft report = new ReportDraft();
        Extracted document = source.get();
        report.extracted(document);
        Chunking.Result split = chunking.split(document.text(), chosen, likelyFor(document.format()));
        report.chunked(split);
        List<String> texts = split.chunks();

        String fingerprint = Digests.sha256(document.text());
        synchronized (index.lockOf(collectionId)) {
            List<Version> namesakes = documents.versions(collectionId, filename);
            Optional<Version> sameText = namesakes.stream()
                    .filter(other -> other.fingerprint().equals(fingerprint) && (replacing || other.searched()))
                    .findAny();
            List<String> others = namesakes.stream()
                    .filter(other -> other.searched() && !sameText.equals(Optional.of(other)))
                    .map(Version::id)
                    .toList();
            List<String> replaced = replacing ? others : List.of();
            if (sameText.isPresent()
                    && sameText.get().strategy().equals(split.strategy().id())) {
                String id = sameText.get().id();
                if (sameText.get().searched() && replaced.isEmpty()) {
                    return success(
                            id,
                            texts,
                            replaced,
                            List.of("The collection already has this document, so nothing changed."));
                }
                index.searchOnly(collectionId, filename, id);
                return success(
                        id,
                        texts,
                        replaced,
                        List.of("The collection already had this text, which is now the one searched."));
            }
            if (!replacing && !others.isEmpty()) {
                report.warn("An earlier document has the same name and another text; both are searched.");
            }
            List<Chunk> chunks = Chunk.of(texts, embedder.embedAll(texts));
            report.embedded();
            long bytes = document.text().getBytes(StandardCharsets.UTF_8).length;
            var stored = new NewDocument(
                    Ids.next("doc"),
                    collectionId,
                    filename,
                    url,
                    document.title(),
                    fingerprint,
                    bytes,
                    report.finish(),
                    chunks,
                    replacing);
            Optional<String> dropped = sameText.map(Version::id);
            index.store(
                    stored,
                    dropped,
                    Stream.concat(dropped.stream(), replaced.stream()).toList());

            List<String> notes = new ArrayList<>(report.warnings());
            notes.add(
                    0,
                    "Indexed as %s with the %s strategy."
                            .formatted(document.format().id(), split.strategy().id()));
            return success(stored.id(), texts, replaced, notes);
        }
    }

    private static List<Strategy> likelyFor(Format format) {
        return switch (format) {
            case CSV -> List.of(Strategy.CSV_ROW_GROUPED);
            case EMAIL -> List.of(Strategy.EMAIL_THREAD);
            case TEXT, MARKDOWN, HTML, PDF, DOCX, RTF ->
                List.of(Strategy.MARKDOWN_HEADING, Strategy.LEGAL_ARTICLE, Strategy.REGULATORY_SECTION);
        };
    }

    private static Ingestion success(
            String documentId, List<String> chunks, List<String> replaced, List<String> notes) {
        Ingestion result = new Ingestion().success(true).documentId(documentId).chunksCount(chunks.size());
        String message = String.join(" ", notes);
        return replaced.isEmpty()
                ? result.message(message)
                : result.replacedDocumentIds(replaced)
                        .message(message + " It replaces the earlier text of the same name, which is no longer"
                                + " searched but stays listed until it is deleted.");
    }
}
