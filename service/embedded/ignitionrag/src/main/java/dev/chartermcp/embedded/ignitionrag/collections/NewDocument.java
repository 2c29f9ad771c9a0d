package dev.chartermcp.embedded.ignitionrag.collections;

import dev.chartermcp.api.ignitionrag.model.IngestionReport;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A document that is split, embedded and ready to be stored.
 *
 * @param fingerprint a hash of its text
 */
public record NewDocument(
        String id,
        String collectionId,
        String filename,
        @Nullable String sourceUrl,
        @Nullable String title,
        String fingerprint,
        long storageBytes,
        IngestionReport report,
        List<Chunk> chunks,
        boolean replacesNamesakes) {}
