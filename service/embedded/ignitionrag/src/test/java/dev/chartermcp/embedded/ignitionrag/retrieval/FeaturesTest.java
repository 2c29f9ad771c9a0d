package dev.chartermcp.embedded.ignitionrag.retrieval;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.embedded.ignitionrag.TenantClient;
import dev.chartermcp.embedded.ignitionrag.TestBackend;
import dev.chartermcp.embedded.llm.ScriptedLlm;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** Each flag of a collection's config changes what runs, and the result says so. */
class FeaturesTest {
    private static final String OBSCURE = "zzyzx";

    @AutoClose
    private static final ScriptedLlm LLM = ScriptedLlm.start();

    @AutoClose
    private static final TestBackend BACKEND = TestBackend.start(LLM.settings());

    private TenantClient client;
    private String path;

    @BeforeEach
    void start() {
        LLM.reset();
        fill(BACKEND);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            queryRewriting | {"text": "green tea"}
            hyde           | {"text": "Green tea is brewed in warm water."}
            queryExpansion | {"texts": ["green", "tea"]}
            multiQuery     | {"texts": ["green tea", "brewing tea"]}
            """)
    void aModelsWordingFindsWhatTheQueryAloneDoesNot(String feature, String answer) {
        assertThat(search(OBSCURE).path("results")).isEmpty();
        configure(Map.of("features", Map.of(feature, true)));
        LLM.say(answer);

        JsonNode found = search(OBSCURE);

        assertThat(found.at("/results/0/source").asString()).isEqualTo("tea.txt");
        assertThat(steps(found)).containsExactly(feature, "hybridSearch with alpha 0.5", "reranking");
    }

    @Test
    void selfQueryKeepsToTheFileThatTheQuestionNames() {
        configure(Map.of("features", Map.of("selfQuery", true)));
        LLM.say("{\"query\": \"brewed\", \"filename\": \"coffee.txt\"}");

        assertThat(search("what does coffee.txt say on green tea?").findValuesAsString("source"))
                .containsExactly("coffee.txt");
    }

    @Test
    void aModelCanRerankAndTopNLimitsTheResult() {
        configure(Map.of("reranking", Map.of("provider", "llm", "topN", 1)));
        LLM.say("{\"scores\": [0.1, 0.9]}");

        JsonNode found = search("green tea brewed");

        assertThat(found.findValuesAsString("source")).containsExactly("coffee.txt");
        assertThat(steps(found)).endsWith("reranking by llm");
    }

    @Test
    void dynamicSelectionSparesAKeywordQueryTheModel() {
        configure(
                Map.of("features", Map.of("dynamicFeatureSelection", true, "queryRewriting", true, "selfQuery", true)));

        assertThat(steps(search("brewing")))
                .filteredOn(step -> step.contains("does not need it"))
                .hasSize(2);
        assertThat(LLM.requests()).isEmpty();
    }

    @Test
    void theSearchGoesOnWhenTheModelFailsOrIsMissing() {
        configure(Map.of("features", Map.of("hyde", true)));
        LLM.fail(400, "{}");
        assertThat(steps(search("tea")).get(0)).startsWith("hyde failed");

        fill(TestBackend.shared());
        configure(Map.of("features", Map.of("hyde", true, "hybridSearch", false, "reranking", false)));
        JsonNode found = search("tea");
        assertThat(steps(found))
                .containsExactly("hyde skipped: no language model is configured (LLM_BASE_URL)", "vectorSearch");
        assertThat(found.at("/results/0/source").asString()).isEqualTo("tea.txt");
    }

    private void fill(TestBackend backend) {
        client = backend.newTenant();
        String id = client.newCollection();
        path = "/collections/" + id;
        client.ingest(id, "tea.txt", "Green tea is brewed at eighty degrees.").ok();
        client.ingest(id, "coffee.txt", "Coffee is brewed just below the boil.").ok();
    }

    private void configure(Object config) {
        client.put(path + "/rag-config", config).ok();
    }

    private JsonNode search(String query) {
        return client.get(path + "/search?q=" + URLEncoder.encode(query, StandardCharsets.UTF_8))
                .ok();
    }

    private static List<String> steps(JsonNode found) {
        return found.path("steps").valueStream().map(JsonNode::asString).toList();
    }
}
