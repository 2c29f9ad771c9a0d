package dev.chartermcp.embedded.ignitionrag.index;

import dev.chartermcp.embedded.ignitionrag.collections.Chunk;
import dev.chartermcp.embedded.ignitionrag.collections.ChunkId;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.lucene.analysis.core.WhitespaceAnalyzer;
import org.apache.lucene.codecs.Codec;
import org.apache.lucene.codecs.KnnVectorsFormat;
import org.apache.lucene.codecs.lucene912.Lucene912Codec;
import org.apache.lucene.codecs.lucene99.Lucene99HnswVectorsFormat;
import org.apache.lucene.document.Document;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.KnnFloatVectorField;
import org.apache.lucene.document.StoredField;
import org.apache.lucene.document.StringField;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.SerialMergeScheduler;
import org.apache.lucene.index.StoredFields;
import org.apache.lucene.index.Term;
import org.apache.lucene.index.VectorSimilarityFunction;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.search.SearcherManager;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.search.similarities.Similarity;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FSDirectory;
import org.apache.lucene.util.IOConsumer;
import org.apache.lucene.util.IOUtils;

/** One collection's index. Each has its own, so that no tenant's words weigh on another's scores. */
final class CollectionIndex implements Closeable {
    static final String FILENAME = "filename";
    static final String VECTOR = "vector";

    private static final String DOCUMENT = "document";
    private static final String POSITION = "position";

    /** Marks each document's first chunk, so that the documents can be listed without reading every chunk. */
    private static final Term FIRST_CHUNK = new Term("first", "true");

    /**
     * Each merge links its vectors into a graph again, the one cost of ingestion that grows with the collection. A
     * narrower beam than Lucene's 100 keeps it small, and searches make up for that with a wide one.
     */
    private static final Codec CODEC = new Lucene912Codec() {
        private final KnnVectorsFormat vectors =
                new Lucene99HnswVectorsFormat(Lucene99HnswVectorsFormat.DEFAULT_MAX_CONN, 32);

        @Override
        public KnnVectorsFormat getKnnVectorsFormatForField(String field) {
            return vectors;
        }
    };

    private final Directory directory;
    private final SearcherManager searchers;

    CollectionIndex(Path folder) throws IOException {
        directory = FSDirectory.open(folder);
        commit(writer -> {});
        searchers = new SearcherManager(directory, null);
    }

    /** Applies the changes all or none, and shows them to later searches. */
    void change(IOConsumer<IndexWriter> changes) throws IOException {
        commit(changes);
        searchers.maybeRefreshBlocking();
    }

    static void add(IndexWriter writer, String documentId, String filename, List<Chunk> chunks) throws IOException {
        for (int position = 0; position < chunks.size(); position++) {
            Chunk chunk = chunks.get(position);
            Document entry = new Document();
            entry.add(new StringField(DOCUMENT, documentId, Field.Store.YES));
            entry.add(new StoredField(POSITION, position));
            entry.add(new StringField(FILENAME, filename, Field.Store.NO));
            entry.add(new KnnFloatVectorField(VECTOR, chunk.vector(), VectorSimilarityFunction.DOT_PRODUCT));
            for (Language language : Language.values()) {
                String terms = String.join(" ", language.terms(chunk.content()));
                entry.add(new TextField(language.name(), terms, Field.Store.NO));
            }
            if (position == 0) {
                entry.add(new StringField(FIRST_CHUNK.field(), FIRST_CHUNK.text(), Field.Store.NO));
            }
            writer.addDocument(entry);
        }
    }

    static void remove(IndexWriter writer, String documentId) throws IOException {
        writer.deleteDocuments(new Term(DOCUMENT, documentId));
    }

    Set<String> documentIds() throws IOException {
        Set<String> ids = new HashSet<>();
        search(new TermQuery(FIRST_CHUNK), Integer.MAX_VALUE, IndexSearcher.getDefaultSimilarity())
                .forEach(hit -> ids.add(hit.id().documentId()));
        return ids;
    }

    List<Hit> search(Query query, int limit, Similarity similarity) throws IOException {
        IndexSearcher shared = searchers.acquire();
        try {
            IndexSearcher searcher = new IndexSearcher(shared.getIndexReader());
            searcher.setSimilarity(similarity);
            StoredFields stored = searcher.storedFields();
            List<Hit> hits = new ArrayList<>();
            for (ScoreDoc found : searcher.search(query, limit).scoreDocs) {
                Document entry = stored.document(found.doc);
                int position = entry.getField(POSITION).numericValue().intValue();
                hits.add(new Hit(new ChunkId(entry.get(DOCUMENT), position), found.score));
            }
            return hits;
        } finally {
            searchers.release(shared);
        }
    }

    @Override
    public void close() throws IOException {
        IOUtils.close(searchers, directory);
    }

    /** A writer lives for one change, so that an idle collection holds no buffer, thread or lock. */
    private void commit(IOConsumer<IndexWriter> changes) throws IOException {
        var config = new IndexWriterConfig(new WhitespaceAnalyzer())
                .setCodec(CODEC)
                .setCommitOnClose(false)
                .setMergeScheduler(new SerialMergeScheduler());
        try (IndexWriter writer = new IndexWriter(directory, config)) {
            changes.accept(writer);
            // Merges run as a flush ends. Flushing first puts their result in the commit.
            writer.flush();
            writer.commit();
        }
    }
}
