package dev.chartermcp.core.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.testing.TestClient;
import dev.chartermcp.testing.TestServer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ContractsRouteTest {
    private final TestClient stranger =
            TestClient.of(TestServer.shared().client().port());
    private final TestClient client = stranger.as("dsk_acme");

    @Test
    void servesTheContractsBehindItsOwnListOfTools() {
        assertThat(client.at("/contracts/desk").get().json().path("files").toString())
                .contains("\"openapi.json\"", "\"tools-list.full.json\"", "\"tools/get_agent/input.schema.json\"");
        var published = client.at("/mcp/contracts/desk/tools-list.full.json")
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
        assertThat(stranger.at("/contracts/desk/openapi.json").get().status()).isEqualTo(401);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "meta",
                "meta/%2e%2e/desk/openapi.json",
                "desk/tools",
                "desk/none.json",
                "source/desk/tools/get_agent.json"
            })
    void anythingElseIsNotFound(String path) {
        assertThat(client.at("/contracts/" + path).get().status()).isEqualTo(404);
    }
}
