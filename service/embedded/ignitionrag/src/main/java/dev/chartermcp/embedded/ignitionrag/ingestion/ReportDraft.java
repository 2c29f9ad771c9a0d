package dev.chartermcp.embedded.ignitionrag.ingestion;

import dev.chartermcp.api.ignitionrag.model.ChunkingReport;
import dev.chartermcp.api.ignitionrag.model.EmbeddingReport;
import dev.chartermcp.api.ignitionrag.model.IngestionDurations;
import dev.chartermcp.api.ignitionrag.model.IngestionReport;
import dev.chartermcp.embedded.ignitionrag.chunking.Chunking;
import dev.chartermcp.embedded.ignitionrag.chunking.Strategy;
import dev.chartermcp.embedded.ignitionrag.embedding.Embedder;
import dev.chartermcp.embedded.ignitionrag.extraction.Extracted;
import dev.chartermcp.embedded.ignitionrag.extraction.Format;
import java.util.ArrayList;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Notes what each step of an ingestion did, and how long it took. */
final class ReportDraft {
    private final long started = System.nanoTime();
    private final IngestionReport report = new IngestionReport().version(1);
    private final IngestionDurations durations = new IngestionDurations();
    private final List<String> warnings = new ArrayList<>();
    private double accounted;

    void extracted(Extracted document) {
        durations.setExtractMs(lap());
        report.setExtractionMethod(document.format().id());
        warnings.addAll(document.warnings());
    }

    void chunked(Chunking.Result split) {
        durations.setChunkMs(lap());
        IntSummaryStatistics sizes =
                split.chunks().stream().mapToInt(String::length).summaryStatistics();
        report.setChunking(new ChunkingReport()
                .strategy(split.strategy().id())
                .strategyReason(split.reason())
                .chunksCreated(split.chunks().size())
                .avgChars(Math.round(sizes.getAverage() * 10) / 10.0)
                .minChars(sizes.getMin())
                .maxChars(sizes.getMax()));
        warnings.addAll(split.warnings());
        if (Format.CSV.id().equals(report.getExtractionMethod())
                && split.strategy() == Strategy.DEFAULT
                && !split.reason().equals("explicit")) {
            warnings.add(
                    "No header and rows could be told apart (is a quote left open?), so the table was read as plain text.");
        }
    }

    void embedded() {
        durations.setEmbedMs(lap());
        report.setEmbedding(new EmbeddingReport()
                .provider("local")
                .model(Embedder.MODEL)
                .multimodal(false)
                .vectorDims(Embedder.DIMENSIONS));
    }

    void warn(String warning) {
        warnings.add(warning);
    }

    List<String> warnings() {
        return List.copyOf(warnings);
    }

    IngestionReport finish() {
        return report.durations(durations.totalMs(accounted)).warnings(warnings());
    }

    private double lap() {
        double before = accounted;
        accounted = (double) TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - started);
        return accounted - before;
    }
}
