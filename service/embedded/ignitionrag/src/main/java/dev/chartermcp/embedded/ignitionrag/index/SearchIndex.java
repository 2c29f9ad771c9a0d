package dev.chartermcp.embedded.ignitionrag.index;

import dev.chartermcp.embedded.ApiException;
import dev.chartermcp.embedded.BackendFolder;
import dev.chartermcp.embedded.Blocking;
import dev.chartermcp.embedded.ignitionrag.collections.ChunkStore;
import dev.chartermcp.embedded.ignitionrag.collections.CollectionDeleted;
import dev.chartermcp.embedded.ignitionrag.collections.CollectionStore;
import dev.chartermcp.embedded.ignitionrag.collections.DocumentDeleted;
import dev.chartermcp.embedded.ignitionrag.collections.DocumentStore;
import dev.chartermcp.embedded.ignitionrag.collections.NewDocument;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.lucene.index.CorruptIndexException;
import org.apache.lucene.index.IndexFormatTooNewException;
import org.apache.lucene.index.IndexFormatTooOldException;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.BooleanClause.Occur;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.KnnFloatVectorQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.search.similarities.BM25Similarity;
import org.apache.lucene.search.similarities.Similarity;
import org.apache.lucene.store.AlreadyClosedException;
import org.apache.lucene.util.IOConsumer;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/**
 * Keyword and vector search over each collection. The database is the truth: an index is brought into line with it
 * when it is first used and after any failed write, so a crash or a deleted index folder loses nothing.
 */
@Component
public final class SearchIndex implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(SearchIndex.class);

    /** For each language, within Lucene's 1,024 clauses a query. */
    private static final int MAX_QUERY_TERMS = 400;

    /** The vector search is approximate, and misses less when it looks for more than is wanted. */
    private static final int MIN_NEIGHBOURS = 100;

    /** Beyond this, a larger k1 changes no ranking and risks overflow. */
    private static final double MAX_K1 = 1_000;

    private final Map<String, CollectionIndex> open = new ConcurrentHashMap<>();
    private final Map<String, Object> locks = new ConcurrentHashMap<>();
    private final Set<String> reconciled = ConcurrentHashMap.newKeySet();
    private final Path root;
    private final CollectionStore collections;
    private final DocumentStore documents;
    private final ChunkStore chunks;

    SearchIndex(BackendFolder folder, CollectionStore collections, DocumentStore documents, ChunkStore chunks) {
        this.root = folder.resolve("index");
        this.collections = collections;
        this.documents = documents;
        this.chunks = chunks;
    }

    /** Held by whoever writes to the collection's documents. */
    public Object lockOf(String collectionId) {
        return locks.computeIfAbsent(collectionId, id -> new Object());
    }

    /**
     * Indexes a document and then stores it, which is the moment at which it comes to exist: a search skips what the
     * database does not have.
     *
     * @param droppedId an earlier split of the same text, which is deleted
     * @param leaving the documents that are no longer searched once it is stored
     */
    public void store(NewDocument document, Optional<String> droppedId, List<String> leaving) {
        write(document.collectionId(), index -> {
            index.change(writer -> CollectionIndex.add(writer, document.id(), document.filename(), document.chunks()));
            documents.save(document, droppedId);
            remove(index, leaving);
        });
    }

    /** Makes a stored document the only one of its name that is searched. */
    public void searchOnly(String collectionId, String filename, String documentId) {
        write(collectionId, index -> {
            documents.searchOnly(collectionId, filename, documentId);
            reconcile(collectionId, index);
        });
    }

    @EventListener
    void forget(DocumentDeleted document) {
        write(document.collectionId(), index -> remove(index, List.of(document.id())));
    }

    @EventListener
    void forget(CollectionDeleted collection) throws IOException {
        synchronized (lockOf(collection.id())) {
            reconciled.remove(collection.id());
            IOUtils.close(open.remove(collection.id()));
            IOUtils.rm(root.resolve(collection.id()));
        }
    }

    /** The best chunks by BM25. */
    public List<Hit> byKeywords(
            String collectionId, String text, double k1, double b, @Nullable String filename, int limit) {
        var query = new BooleanQuery.Builder().setMinimumNumberShouldMatch(1);
        for (Language language : Language.values()) {
            language.terms(text).stream()
                    .distinct()
                    .limit(MAX_QUERY_TERMS)
                    .forEach(term -> query.add(new TermQuery(new Term(language.name(), term)), Occur.SHOULD));
        }
        if (filename != null) {
            query.add(named(filename), Occur.FILTER);
        }
        return search(collectionId, query.build(), limit, new BM25Similarity((float) Math.min(k1, MAX_K1), (float) b));
    }

    /** The nearest chunks, scored by their cosine. */
    public List<Hit> byVector(String collectionId, float[] vector, @Nullable String filename, int limit) {
        var query = new KnnFloatVectorQuery(
                CollectionIndex.VECTOR,
                vector,
                Math.max(limit, MIN_NEIGHBOURS),
                filename == null ? null : named(filename));
        return search(collectionId, query, limit, IndexSearcher.getDefaultSimilarity()).stream()
                // Lucene shifts a cosine into the range from 0 to 1.
                .map(hit -> new Hit(hit.id(), 2 * hit.score() - 1))
                .toList();
    }

    @Override
    public void close() throws IOException {
        IOUtils.close(open.values());
    }

    private void write(String collectionId, IOConsumer<CollectionIndex> change) {
        synchronized (lockOf(collectionId)) {
            try {
                change.accept(indexOf(collectionId));
            } catch (IOException | RuntimeException e) {
                reconciled.remove(collectionId);
                requireCollection(collectionId);
                throw new IllegalStateException("Could not change the documents of " + collectionId, e);
            }
        }
    }

    private static void remove(CollectionIndex index, List<String> documentIds) throws IOException {
        if (!documentIds.isEmpty()) {
            index.change(writer -> {
                for (String id : documentIds) {
                    CollectionIndex.remove(writer, id);
                }
            });
        }
    }

    /** It may have been deleted since the request began. */
    private void requireCollection(String collectionId) {
        if (!collections.exists(collectionId)) {
            throw ApiException.notFound("Collection");
        }
    }

    /** The first search opens the index and may repair it, which an interrupt would leave half done. */
    private List<Hit> search(String collectionId, Query query, int limit, Similarity similarity) {
        return Blocking.shielded(() -> {
            try {
                return indexOf(collectionId).search(query, limit, similarity);
            } catch (AlreadyClosedException closed) {
                requireCollection(collectionId);
                throw closed;
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }

    private CollectionIndex indexOf(String collectionId) throws IOException {
        CollectionIndex index = open.get(collectionId);
        if (index != null && reconciled.contains(collectionId)) {
            return index;
        }
        synchronized (lockOf(collectionId)) {
            index = open.get(collectionId);
            if (index == null) {
                requireCollection(collectionId);
                index = openOrReplace(root.resolve(collectionId));
                open.put(collectionId, index);
            }
            if (!reconciled.contains(collectionId)) {
                reconcile(collectionId, index);
                reconciled.add(collectionId);
            }
            return index;
        }
    }

    private static CollectionIndex openOrReplace(Path folder) throws IOException {
        try {
            return new CollectionIndex(folder);
        } catch (CorruptIndexException | IndexFormatTooOldException | IndexFormatTooNewException unreadable) {
            LOG.warn("The index in {} cannot be read; building it again from the database", folder);
            IOUtils.rm(folder);
            return new CollectionIndex(folder);
        }
    }

    private void reconcile(String collectionId, CollectionIndex index) throws IOException {
        Map<String, String> stored = documents.filenamesById(collectionId);
        Set<String> indexed = index.documentIds();
        index.change(writer -> {
            for (String id : indexed) {
                if (!stored.containsKey(id)) {
                    CollectionIndex.remove(writer, id);
                }
            }
            for (Map.Entry<String, String> document : stored.entrySet()) {
                if (!indexed.contains(document.getKey())) {
                    CollectionIndex.add(
                            writer, document.getKey(), document.getValue(), chunks.ofDocument(document.getKey()));
                }
            }
        });
    }

    private static Query named(String filename) {
        return new TermQuery(new Term(CollectionIndex.FILENAME, filename));
    }
}
