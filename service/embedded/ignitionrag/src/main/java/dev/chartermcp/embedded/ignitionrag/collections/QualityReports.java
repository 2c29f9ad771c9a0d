package dev.chartermcp.embedded.ignitionrag.collections;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.summingInt;

import dev.chartermcp.api.ignitionrag.model.ChunkingTotals;
import dev.chartermcp.api.ignitionrag.model.QualityReport;
import dev.chartermcp.api.ignitionrag.model.WarningCount;
import dev.chartermcp.api.ignitionrag.model.WarningTotals;
import dev.chartermcp.common.Json;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Sums up the reports that a collection's documents got when they were ingested. */
@Component
final class QualityReports {
    private static final int TOP_WARNINGS = 5;

    private final JdbcClient jdbc;

    QualityReports(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    QualityReport of(String collectionId) {
        List<JsonNode> reports = jdbc.sql(
                        "SELECT report FROM documents WHERE collection_id = ? AND " + DocumentStore.SEARCHED)
                .param(collectionId)
                .query((row, number) -> Json.MAPPER.readTree(row.getString("report")))
                .list();
        ObjectNode durations = Json.object();
        for (JsonNode report : reports) {
            report.path("durations")
                    .forEachEntry((step, millis) ->
                            durations.put(step, durations.path(step).asLong(0) + millis.asLong()));
        }
        return new QualityReport()
                .totalDocuments(reports.size())
                .documentsWithReport(reports.size())
                .extractionMethods(tally(at(reports, "/extractionMethod")))
                .chunking(chunking(reports))
                .warnings(warnings(reports))
                .embedding(Json.object()
                        .set("modelDistribution", Json.MAPPER.valueToTree(tally(at(reports, "/embedding/model")))))
                .durations(durations);
    }

    private static ChunkingTotals chunking(List<JsonNode> reports) {
        int chunks = (int) numbers(reports, "chunksCreated").sum();
        ChunkingTotals totals = new ChunkingTotals()
                .strategyDistribution(tally(at(reports, "/chunking/strategy")))
                .totalChunks(chunks);
        if (reports.isEmpty()) {
            return totals.avgChunksPerDoc(0.0)
                    .avgChunkChars(null)
                    .minChunkChars(null)
                    .maxChunkChars(null);
        }
        double chars = at(reports, "/chunking")
                .mapToDouble(one -> one.path("avgChars").asDouble()
                        * one.path("chunksCreated").asDouble())
                .sum();
        return totals.avgChunksPerDoc(toTenths((double) chunks / reports.size()))
                .avgChunkChars(toTenths(chars / chunks))
                .minChunkChars((int) numbers(reports, "minChars").min().orElseThrow())
                .maxChunkChars((int) numbers(reports, "maxChars").max().orElseThrow());
    }

    private static WarningTotals warnings(List<JsonNode> reports) {
        return new WarningTotals()
                .total(at(reports, "/warnings").mapToInt(JsonNode::size).sum())
                .docsWithWarnings((int)
                        at(reports, "/warnings").filter(list -> !list.isEmpty()).count())
                .topMessages(tally(at(reports, "/warnings").flatMap(JsonNode::valueStream)).entrySet().stream()
                        .sorted(Map.Entry.<String, Integer>comparingByValue().reversed())
                        .limit(TOP_WARNINGS)
                        .map(warning ->
                                new WarningCount().message(warning.getKey()).count(warning.getValue()))
                        .toList());
    }

    private static Stream<JsonNode> at(List<JsonNode> reports, String pointer) {
        return reports.stream().map(report -> report.at(pointer));
    }

    private static DoubleStream numbers(List<JsonNode> reports, String chunkingField) {
        return at(reports, "/chunking/" + chunkingField).mapToDouble(JsonNode::asDouble);
    }

    private static Map<String, Integer> tally(Stream<JsonNode> names) {
        return names.collect(groupingBy(JsonNode::asString, TreeMap::new, summingInt(name -> 1)));
    }

    private static double toTenths(double value) {
        return Math.round(value * 10) / 10.0;
    }
}
