package dev.chartermcp.embedded.ignitionrag.collections;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.embedded.BackendFolder;
import dev.chartermcp.embedded.ignitionrag.Reply;
import dev.chartermcp.embedded.ignitionrag.TenantClient;
import dev.chartermcp.embedded.ignitionrag.TestBackend;
import dev.chartermcp.embedded.ignitionrag.index.SearchIndex;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.simple.JdbcClient;
import tools.jackson.databind.JsonNode;

class UndoTest {
    private final TestBackend backend = TestBackend.shared();
    private final TenantClient client = backend.newTenant();
    private final String collection = client.newCollection();
    private final String path = "/collections/" + collection;

    @Test
    void aDeletedDocumentLeavesTheIndexAndDoesNotBringBackWhatItReplaced() {
        String old = ingest("a.md", "Tea is cold.");
        String wrong = ingest("a.md", "Tea is blue.");
        String kept = ingest("b.md", "Tea is hot.");

        client.delete(path + "/documents/" + wrong).ok();

        assertThat(backend.bean(SearchIndex.class).byKeywords(collection, "tea", 1.2, 0.75, null, 10))
                .extracting(hit -> hit.id().documentId())
                .containsExactly(kept);
        assertThat(client.get(path + "/documents").ok().findValuesAsString("id"))
                .containsExactly(kept, old);
        client.delete(path + "/documents/" + wrong).refused(404, "NOT_FOUND");
    }

    @Test
    void chunksComeInPagesAndThoseOfAReplacedDocumentOnlyByItsId() {
        String old = ingest("a.md", "Old.");
        ingest("a.md", "# A\nOne.\n# B\nTwo.\n# C\nThree.");

        JsonNode middle = client.get(path + "/chunks?offset=1&limit=1").ok();

        assertThat(middle.findValuesAsString("content")).containsExactly("B\nTwo.");
        assertThat(middle.path("total").asInt()).isEqualTo(3);
        assertThat(middle.path("hasMore").asBoolean()).isTrue();
        assertThat(client.get(path + "/chunks?offset=1&limit=2")
                        .ok()
                        .path("hasMore")
                        .asBoolean())
                .isFalse();
        assertThat(client.get(path + "/chunks?documentId=" + old).ok().findValuesAsString("content"))
                .containsExactly("Old.");
    }

    @Test
    void nobodyElseReadsOrDeletesEvenThroughACollectionOfTheirOwn() {
        String document = ingest("a.md", "Tea is hot.");

        for (TenantClient stranger : client.strangers()) {
            for (String through : List.of(path, "/collections/" + stranger.newCollection())) {
                stranger.get(through + "/chunks?documentId=" + document).refused(404, "NOT_FOUND");
                stranger.delete(through + "/documents/" + document).refused(404, "NOT_FOUND");
            }
            stranger.get(path + "/chunks").refused(404, "NOT_FOUND");
            stranger.delete(path).refused(404, "NOT_FOUND");
        }

        assertThat(client.get(path + "/search?q=tea").ok().path("results")).hasSize(1);
    }

    @Test
    void aCollectionDeletedWhileInUseLeavesNothing() {
        String document = ingest("a.md", "Tea is hot.");
        Path index = backend.bean(BackendFolder.class).resolve("index").resolve(collection);
        assertThat(index).exists();
        List<CompletableFuture<Reply>> others = IntStream.range(0, 8)
                .mapToObj(i -> CompletableFuture.supplyAsync(() -> i % 2 == 0
                        ? client.get(path + "/search?q=tea")
                        : client.ingest(collection, i + ".md", "Tea is warm.")))
                .toList();

        client.delete(path).ok();

        assertThat(others).extracting(reply -> reply.join().status()).isSubsetOf(200, 404);
        assertThat(index).doesNotExist();
        assertThat(client.get("/collections").ok()).isEmpty();
        assertThat(backend.bean(JdbcClient.class)
                        .sql("SELECT content FROM chunks WHERE document_id = ?")
                        .param(document)
                        .query(String.class)
                        .list())
                .isEmpty();
    }

    private String ingest(String filename, String content) {
        return client.ingest(collection, filename, content)
                .ok()
                .path("documentId")
                .asString();
    }
}
