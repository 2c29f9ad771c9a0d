package dev.chartermcp.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.testing.TestClient;
import dev.chartermcp.testing.TestServer;
import org.junit.jupiter.api.Test;

/** The jar holds the contracts that it serves. */
class PublishedContractsTest {
    private final TestClient stranger =
            TestClient.of(TestServer.shared().client().port());
    private final TestClient client = stranger.as("ign_acme");

    @Test
    void servesTheContractsBehindItsOwnListOfTools() {
        assertThat(client.at("/contracts/ignitionrag")
                        .get()
                        .json()
                        .path("files")
                        .toString())
                .contains("\"openapi.json\"", "\"nodes.json\"", "\"tools/get_agent/input.schema.json\"");
        var published = client.at("/mcp/contracts/ignitionrag/tools-list.license.json")
                .get()
                .json()
                .path("tools");
        var listed =
                client.at("/mcp").with("MCP-Protocol-Version", "2025-11-25").tools();
        assertThat(published.values()).containsAll(listed);
        assertThat(listed).isNotEmpty();
    }

    @Test
    void onlyTheMetaSchemasAreOpen() {
        assertThat(stranger.at("/contracts/meta/tool.schema.json").get().json().has("properties"))
                .isTrue();
        assertThat(stranger.at("/contracts/ignitionrag/openapi.json").get().status())
                .isEqualTo(401);
    }
}
