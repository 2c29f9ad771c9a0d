package dev.chartermcp.catalogues.ignitionrag;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.common.Json;
import dev.chartermcp.testing.FakeBackend;
import dev.chartermcp.testing.TestServer;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class RetrievalPresetsTest {
    private final TestServer server = TestServer.shared();

    @ParameterizedTest
    @CsvSource({
        "BALANCED, 0.7, 7, hybridSearch selfQuery queryRewriting reranking dynamicFeatureSelection",
        "PRECISION, 0.85, 5, hybridSearch selfQuery queryRewriting reranking",
        "RECALL, 0.6, 10, hybridSearch selfQuery queryRewriting reranking queryExpansion hyde multiQuery",
        "SPEED, 0.75, 5, hybridSearch"
    })
    void eachPresetStatesAllEightFlags(String preset, double alpha, int topN, String switchedOn) {
        server.backend.answers(
                (request, response) -> FakeBackend.reply(200, request.body()).answer(request, response));

        JsonNode config = server.client()
                .as("ign_acme")
                .call(
                        "apply_retrieval_preset",
                        Json.object().put("collectionId", "c").put("preset", preset))
                .result()
                .path("ragConfig");

        assertThat(config.path("features")).hasSize(8);
        assertThat(config.path("features").properties())
                .filteredOn(flag -> flag.getValue().asBoolean())
                .extracting(Map.Entry::getKey)
                .containsExactlyInAnyOrder(switchedOn.split(" "));
        assertThat(config.at("/hybridSearch/alpha").asDouble()).isEqualTo(alpha);
        assertThat(config.at("/reranking/topN").asInt()).isEqualTo(topN);
    }
}
