package dev.chartermcp.catalogues.ignitionrag.agents;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.api.ignitionrag.model.McpServer;
import dev.chartermcp.common.Json;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class McpServersTest {
    private static final List<McpServer> STORED = servers("""
            [{"name": "tickets", "url": "https://a.example/mcp", "token": "t-1", "colour": "red"},
             {"name": "wiki", "url": "https://b.example/mcp", "token": "t-2"}]""");

    @Test
    void aServerSentBackWithoutItsTokenKeepsItAndItsUnknownFields() {
        assertReplaced(
                "[{'name': 'tickets', 'url': 'https://a.example/mcp'}]",
                "[{'name': 'tickets', 'url': 'https://a.example/mcp', 'token': 't-1', 'colour': 'red'}]");
    }

    @Test
    void aRenamedServerKeepsItsToken() {
        assertReplaced(
                "[{'name': 'docs', 'url': 'https://b.example/mcp'}]",
                "[{'name': 'docs', 'url': 'https://b.example/mcp', 'token': 't-2'}]");
    }

    @Test
    void aTokenDoesNotFollowItsServerToAnotherAddress() {
        assertReplaced(
                "[{'name': 'wiki', 'url': 'https://c.example/mcp'}]",
                "[{'name': 'wiki', 'url': 'https://c.example/mcp'}]");
    }

    @Test
    void attachingAKnownNameUpdatesItInPlace() {
        McpServer given =
                new McpServer().name("tickets").url("https://a.example/mcp").token("t-3");

        assertThat(McpServers.attach(STORED, given))
                .extracting(McpServer::getToken)
                .containsExactly("t-3", "t-2");
    }

    private static void assertReplaced(String given, String expected) {
        JsonNode merged = Json.MAPPER.valueToTree(McpServers.replace(STORED, servers(given.replace('\'', '"'))));
        assertThat(merged).isEqualTo(Json.MAPPER.readTree(expected.replace('\'', '"')));
    }

    private static List<McpServer> servers(String json) {
        return List.of(Json.MAPPER.readValue(json, McpServer[].class));
    }
}
