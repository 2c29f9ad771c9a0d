package dev.chartermcp.embedded.ignitionrag.retrieval;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.api.ignitionrag.model.Passage;
import dev.chartermcp.api.ignitionrag.model.RagConfig;
import dev.chartermcp.api.ignitionrag.model.RagFeatures;
import dev.chartermcp.embedded.ignitionrag.TenantClient;
import dev.chartermcp.embedded.ignitionrag.TestBackend;
import dev.chartermcp.embedded.ignitionrag.retrieval.Search.Mode;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RetrievalTest {
    private static final TenantClient CLIENT = TestBackend.shared().newTenant();
    private static final String COLLECTION = CLIENT.newCollection();

    private final Retrieval retrieval = TestBackend.shared().bean(Retrieval.class);

    @BeforeAll
    static void ingest() {
        CLIENT.ingest(COLLECTION, "pets.txt", "Dogs and cats may stay in the flat if the owner agrees.")
                .ok();
        CLIENT.ingest(COLLECTION, "limits.txt", "Set RATE_LIMIT_WINDOW to choose how long requests are counted.")
                .ok();
        CLIENT.ingest(
                        COLLECTION,
                        "loyer.txt",
                        "L'échéance des loyers tombe le cinq du mois pour les locaux commerciaux.")
                .ok();
        CLIENT.ingest(COLLECTION, "trip.md", "# Monday\nFly to Oslo.\n# Tuesday\nVisit the fjord.\n# Friday\nGo home.")
                .ok();
    }

    @ParameterizedTest
    @CsvSource({
        "echeance, loyer.txt",
        "local commercial, loyer.txt",
        "LOYER, loyer.txt",
        "counting a request, limits.txt",
        "RATE_LIMIT_WINDOW, limits.txt",
        "rate limit, limits.txt",
        "'dog AND (\"cat*', pets.txt"
    })
    void keywordsMatchWhateverTheirCaseAccentsEndingsOrPunctuation(String query, String source) {
        assertThat(sources(Search.of(query).mode(Mode.KEYWORD))).containsExactly(source);
    }

    @Test
    void meaningFindsWhatSharesNoWordAndAlphaWeighsTheTwo() {
        Search animals = Search.of("are animals allowed at my apartment?");

        assertThat(sources(animals.mode(Mode.KEYWORD))).isEmpty();
        assertThat(sources(animals.mode(Mode.HYBRID).alpha(0))).isEmpty();
        assertThat(sources(animals.mode(Mode.HYBRID).alpha(1))).startsWith("pets.txt");
        assertThat(sources(animals.mode(Mode.VECTOR))).startsWith("pets.txt");
        assertThat(sources(animals)).startsWith("pets.txt");
    }

    @Test
    void anUnrelatedQueryFindsNothing() {
        assertThat(sources(Search.of("quantum chromodynamics"))).isEmpty();
    }

    @Test
    void aFilenameNarrowsTheSearch() {
        assertThat(sources(Search.of("dogs in Oslo").filename("pets.txt"))).containsExactly("pets.txt");
    }

    @Test
    void aPassageCanTakeInItsNeighbours() {
        Search wide =
                Search.of("Oslo").overriding(new RagConfig().features(new RagFeatures().contextualRetrieval(true)));

        assertThat(search(wide).get(0).getContent()).isEqualTo("Monday\nFly to Oslo.\n\nTuesday\nVisit the fjord.");
        Passage narrow = search(Search.of("Oslo")).get(0);
        assertThat(retrieval
                        .widen(CLIENT.strangers().get(0).tenant(), narrow, 1)
                        .getContent())
                .isEqualTo("Monday\nFly to Oslo.");
    }

    @Test
    void oddQueriesAreAnsweredOrRefusedButNeverCrash() {
        String thousands =
                IntStream.range(0, 3_000).mapToObj(i -> "w" + i).collect(Collectors.joining(" ", "fjord ", ""));

        assertThat(sources(Search.of(thousands))).contains("trip.md");
        assertThat(sources(Search.of("\u200B").mode(Mode.KEYWORD))).isEmpty();
        assertThat(search(Search.of("\u200B"))).hasSizeLessThanOrEqualTo(5);
        CLIENT.get("/collections/" + COLLECTION + "/search?q=+").refused(400, "VALIDATION_ERROR");
        CLIENT.get("/collections/" + COLLECTION + "/search?q=a&limit=0").refused(400, "VALIDATION_ERROR");
    }

    @Test
    void theRerankerPutsTheAnswerAboveAPassageOnTheSameSubject() {
        List<Double> scores = TestBackend.shared()
                .bean(Reranker.class)
                .scores(
                        "When does the museum close?",
                        List.of("The museum has a café.", "The museum closes at six.", "Ducks swim."));

        assertThat(scores.get(1)).isGreaterThan(scores.get(0)).isLessThanOrEqualTo(1);
        assertThat(scores.get(2)).isLessThan(scores.get(0)).isNotNegative();
    }

    @Test
    void fusionPrefersWhatRankingsAgreeOn() {
        List<Passage> fused = RankFusion.fuse(List.of(
                List.of(new Passage().id("a"), new Passage().id("b")),
                List.of(new Passage().id("c"), new Passage().id("b"))));

        assertThat(fused).extracting(Passage::getId).containsExactly("b", "a", "c");
        assertThat(fused.get(1).getScore()).isEqualTo(0.5);
    }

    private List<String> sources(Search search) {
        return search(search).stream().map(Passage::getSource).toList();
    }

    private List<Passage> search(Search search) {
        return retrieval.search(CLIENT.tenant(), COLLECTION, search).passages();
    }
}
