package dev.chartermcp.embedded.ignitionrag.collections;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.embedded.ignitionrag.Reply;
import dev.chartermcp.embedded.ignitionrag.TenantClient;
import dev.chartermcp.embedded.ignitionrag.TestBackend;
import dev.chartermcp.embedded.ignitionrag.tenancy.Tenant;
import dev.chartermcp.embedded.ignitionrag.tenancy.Tenants;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class CollectionsTest {
    private final TenantClient owner = TestBackend.shared().newTenant();
    private final String id = owner.newCollection();
    private final String path = "/collections/" + id;

    @Test
    @DisplayName("strangers get the answer for an id that does not exist")
    void strangersGetTheAnswerForAnIdThatDoesNotExist() {
        for (TenantClient stranger : owner.strangers()) {
            List<Function<String, Reply>> calls = List.of(
                    any -> stranger.patch("/collections/" + any, "{\"name\": \"Mine\"}"),
                    any -> stranger.put("/collections/" + any + "/rag-config", "{}"),
                    any -> stranger.get("/collections/" + any + "/documents"),
                    any -> stranger.get("/collections/" + any + "/quality-report"),
                    any -> stranger.get("/collections/" + any + "/search?q=a"),
                    any -> stranger.ingest(any, "a.txt", "text"));
            for (Function<String, Reply> call : calls) {
                assertThat(call.apply(id).refused(404, "NOT_FOUND"))
                        .isEqualTo(call.apply("col_none").refused(404, "NOT_FOUND"));
            }
            assertThat(stranger.get("/collections").ok()).isEmpty();
        }
    }

    @Test
    void organisationScopeSeesEveryUsersCollectionsAndNoOtherScopeExists() {
        TenantClient admin =
                owner.backend().as(Tenant.organization(owner.tenant().organizationId()));

        assertThat(admin.get("/collections").ok().findValuesAsString("id")).containsExactly(id);
        owner.withHeader(Tenants.SCOPE_HEADER, "global").get("/collections").refused(400, "VALIDATION_ERROR");
        owner.withHeader(Tenants.ORGANIZATION_HEADER, "").get("/collections").refused(400, "VALIDATION_ERROR");
        owner.withHeader(Tenants.USER_HEADER, "").get("/collections").refused(400, "VALIDATION_ERROR");
    }

    @Test
    void anAbsentStrategyIsKeptAndNullClearsIt() {
        owner.patch(path, Map.of("defaultChunkingStrategy", "semantic")).ok();

        assertThat(owner.patch(path, Map.of("name", "Renamed"))
                        .ok()
                        .path("defaultChunkingStrategy")
                        .asString())
                .isEqualTo("semantic");
        JsonNode cleared =
                owner.patch(path, "{\"defaultChunkingStrategy\": null}").ok();
        assertThat(cleared.path("defaultChunkingStrategy").isNull()).isTrue();
        assertThat(cleared.path("name").asString()).isEqualTo("Renamed");
        assertThat(owner.patch(path, Map.of("defaultChunkingStrategy", "by-mood"))
                        .refused(400, "VALIDATION_ERROR"))
                .contains("legal-article");
    }

    @Test
    void aPartialConfigIsMergedAndAllOfItReturned() {
        owner.put(path + "/rag-config", "{\"hybridSearch\": {\"bm25\": {\"k1\": 2.5}}}")
                .ok();
        JsonNode config = owner.put(path + "/rag-config", "{\"hybridSearch\": {\"alpha\": 0.25}}")
                .ok();

        assertThat(config.at("/hybridSearch/alpha").asDouble()).isEqualTo(0.25);
        assertThat(config.at("/hybridSearch/bm25/k1").asDouble()).isEqualTo(2.5);
        assertThat(config.at("/hybridSearch/bm25/b").asDouble()).isEqualTo(0.75);
        owner.put(path + "/rag-config", "{\"hybridSearch\": {\"alpha\": 7}}").refused(400, "VALIDATION_ERROR");
    }

    @Test
    void listsAndReportsCountWhatWasIngested() {
        assertThat(owner.get(path + "/quality-report")
                        .ok()
                        .at("/chunking/avgChunkChars")
                        .isNull())
                .isTrue();
        owner.ingest(id, "a.md", "# A\nOne.\n# B\nThree é.").ok();
        owner.ingest(id, "b.txt", "Caf\uFFFD au lait!!").ok();

        JsonNode documents = owner.get(path + "/documents").ok().path("documents");
        assertThat(documents.findValuesAsString("filename")).containsExactly("b.txt", "a.md");
        assertThat(documents.findValuesAsString("chunksCount")).containsExactly("1", "2");
        assertThat(documents.findValuesAsString("strategyReason")).containsExactly("default-fallback", "auto");
        assertThat(owner.get("/collections").ok().at("/0/storageBytes").asInt()).isEqualTo(22 + 16);

        JsonNode report = owner.get(path + "/quality-report").ok();
        assertThat(report.path("extractionMethods")).hasToString("{\"markdown\":1,\"text\":1}");
        assertThat(report.at("/chunking/totalChunks").asInt()).isEqualTo(3);
        assertThat(report.at("/chunking/avgChunkChars").asDouble()).isEqualTo((6 + 10 + 14) / 3.0);
        assertThat(report.at("/warnings/docsWithWarnings").asInt()).isEqualTo(1);
        assertThat(report.at("/warnings/topMessages/0/message").asString()).contains("UTF-8");
    }
}
