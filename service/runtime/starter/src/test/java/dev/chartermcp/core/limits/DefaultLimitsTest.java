package dev.chartermcp.core.limits;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.testing.TestClient;
import dev.chartermcp.testing.TestServer;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DefaultLimitsTest {
    private static final String TEXT = "{\"text\":\"t\"}";

    @Test
    void aCataloguesLimitForAiToolsHoldsUntilTheOperatorSetsAnother() throws IOException {
        try (var server = new TestServer("NOTES_URL={backend}", "NOTES_TOKEN=notes-token", "ALLOW_DEV_KEY=true")) {
            assertThat(thrice(server, "summarize_text")).containsExactly(200, 200, 429);
            assertThat(thrice(server, "save_note")).containsOnly(200);

            server.restart("RATE_LIMIT_AI=0");
            assertThat(thrice(server, "summarize_text")).containsOnly(200);
        }
    }

    private static List<Integer> thrice(TestServer server, String tool) {
        TestClient client = server.client().at("/mcp/notes").as("dev-api-key");
        return Stream.generate(() -> client.call(tool, TEXT).status()).limit(3).toList();
    }
}
