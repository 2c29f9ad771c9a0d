package dev.chartermcp.embedded.ignitionrag.retrieval;

import dev.chartermcp.common.Json;
import dev.chartermcp.embedded.ignitionrag.TenantClient;
import dev.chartermcp.embedded.ignitionrag.TestBackend;
import dev.chartermcp.embedded.ignitionrag.retrieval.Search.Mode;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Shows how ingestion and search grow from 1,000 chunks to 10,000. docs/ignitionrag-and-miadi/embedded.md has the command. */
public final class RetrievalBenchmark {
    private static final int CHUNKS_PER_DOCUMENT = 50;
    private static final int WORDS_PER_CHUNK = 25;
    private static final int QUERIES = 200;

    /** The model's own English words, which its vocabulary lists from the commonest down. */
    private static final List<String> WORDS = Json.MAPPER
            .readTree(RetrievalBenchmark.class.getResourceAsStream("/all-minilm-l6-v2-q-tokenizer.json"))
            .at("/model/vocab")
            .propertyNames()
            .stream()
            .filter(word -> word.matches("[a-z]{3,}"))
            .toList();

    private final Random random = new Random(1);
    private final TenantClient client;

    private RetrievalBenchmark(TenantClient client) {
        this.client = client;
    }

    public static void main(String[] arguments) {
        try (TestBackend backend = TestBackend.start(Map.of())) {
            new RetrievalBenchmark(backend.newTenant()).run(backend.bean(Retrieval.class));
        }
    }

    private void run(Retrieval retrieval) {
        String small = client.newCollection();
        String large = client.newCollection();
        ingest(client.newCollection(), 1_000);

        System.out.printf(
                "Heap limit: %d MB%n%-32s %8s %8s %6s%n",
                Runtime.getRuntime().maxMemory() >> 20, "Chunks", "1,000", "10,000", "ratio");
        print("Ingestion, s", ingest(small, 1_000), ingest(large, 10_000));
        compare(
                "Hybrid search, median ms",
                small,
                large,
                (collection, query) -> retrieval.search(
                        client.tenant(), collection, Search.of(query).mode(Mode.HYBRID)));
        compare(
                "Reranked, over HTTP, median ms",
                small,
                large,
                (collection, query) -> client.get("/collections/" + collection + "/search?q=" + query.replace(' ', '+'))
                        .ok());
    }

    private double ingest(String collection, int chunks) {
        return millis(() -> {
                    for (int done = 0, number = 0; done < chunks; number++) {
                        String document = Stream.generate(() -> "# " + words(1) + "\n" + words(WORDS_PER_CHUNK) + ".")
                                .limit(CHUNKS_PER_DOCUMENT)
                                .collect(Collectors.joining("\n"));
                        done += client.ingest(collection, number + ".md", document)
                                .ok()
                                .path("chunksCount")
                                .asInt();
                    }
                })
                / 1_000;
    }

    /** The two sizes take turns, so that warm-up and noise fall on both alike. The first round is thrown away. */
    private void compare(String label, String small, String large, BiConsumer<String, String> search) {
        double[] onSmall = new double[QUERIES];
        double[] onLarge = new double[QUERIES];
        for (int i = 0; i < 2 * QUERIES; i++) {
            String query = words(6);
            onSmall[i % QUERIES] = millis(() -> search.accept(small, query));
            onLarge[i % QUERIES] = millis(() -> search.accept(large, query));
        }
        Arrays.sort(onSmall);
        Arrays.sort(onLarge);
        print(label, onSmall[QUERIES / 2], onLarge[QUERIES / 2]);
    }

    /** Drawn by Zipf's law, as words are in real text. */
    private String words(int count) {
        return Stream.generate(() -> WORDS.get((int) Math.pow(WORDS.size(), random.nextDouble()) - 1))
                .limit(count)
                .collect(Collectors.joining(" "));
    }

    private static double millis(Runnable work) {
        long started = System.nanoTime();
        work.run();
        return (System.nanoTime() - started) / 1e6;
    }

    private static void print(String label, double small, double large) {
        System.out.printf("%-32s %8.1f %8.1f %6.1f%n", label, small, large, large / small);
    }
}
