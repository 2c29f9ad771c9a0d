package dev.chartermcp.embedded.ignitionrag.index;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.embedded.BackendFolder;
import dev.chartermcp.embedded.ignitionrag.TenantClient;
import dev.chartermcp.embedded.ignitionrag.TestBackend;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.util.FileSystemUtils;

class SearchIndexTest {
    @AutoClose
    private final TestBackend backend = TestBackend.start(Map.of());

    private final TenantClient client = backend.newTenant();

    @Test
    void aWriteThatTheDatabaseRefusesLeavesNothingInTheIndex() {
        String collection = client.newCollection();
        String kept = ingest(collection, "kept.txt");
        backend.bean(JdbcClient.class)
                .sql(
                        "CREATE TRIGGER disk_full BEFORE INSERT ON chunks WHEN new.position = 1 BEGIN SELECT raise(ABORT, 'full'); END")
                .update();

        client.ingest(collection, "lost.md", "# One\nTea.\n# Two\nTea.").refused(500, "INTERNAL_ERROR");

        assertThat(indexed(collection)).containsExactly(kept);
        assertThat(client.get("/collections/" + collection + "/documents").ok().path("documents"))
                .hasSize(1);
    }

    @Test
    void aRestartMendsAnIndexThatIsAheadMissingOrDamaged() throws IOException {
        String ahead = client.newCollection();
        String missing = client.newCollection();
        String damaged = client.newCollection();
        List<String> documents = List.of(ingest(ahead, "a.txt"), ingest(missing, "a.txt"), ingest(damaged, "a.txt"));
        // What a crash between the index's commit and the database's leaves behind.
        backend.bean(JdbcClient.class)
                .sql("DELETE FROM documents WHERE id = ?")
                .param(ingest(ahead, "b.txt"))
                .update();
        Path indexes = backend.bean(BackendFolder.class).resolve("index");
        backend.close();
        FileSystemUtils.deleteRecursively(indexes.resolve(missing));
        try (var commits = Files.newDirectoryStream(indexes.resolve(damaged), "segments_*")) {
            Files.writeString(commits.iterator().next(), "not an index any more");
        }

        backend.restart();

        assertThat(List.of(ahead, missing, damaged)).flatMap(this::indexed).isEqualTo(documents);
    }

    private String ingest(String collection, String filename) {
        return client.ingest(collection, filename, "Tea is hot.")
                .ok()
                .path("documentId")
                .asString();
    }

    private List<String> indexed(String collection) {
        return backend.bean(SearchIndex.class).byKeywords(collection, "tea", 1.2, 0.75, null, 10).stream()
                .map(hit -> hit.id().documentId())
                .toList();
    }
}
