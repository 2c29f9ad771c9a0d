package dev.chartermcp.core.backend;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.core.auth.ServerKeys;
import dev.chartermcp.spi.Scope;
import dev.chartermcp.testing.TestServer;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;

class IdentityHeadersTest {
    private static final String TEXT = "{\"text\":\"t\"}";

    @Test
    void theyHaveTheCataloguesNamesAndAPartThatItLeavesOutIsNotSent() throws IOException {
        try (var server = new TestServer("LEDGER_URL={backend}", "LEDGER_TOKEN=ledger-token")) {
            server.client()
                    .at("/mcp/ledger")
                    .as("ledger-token")
                    .with("X-Organization-Id", "acme")
                    .with("X-User-Id", "ann")
                    .with("X-Tenant", "other")
                    .call("book_entry", TEXT)
                    .result();

            assertThat(extensionHeaders(server)).containsExactlyInAnyOrder("x-tenant=acme", "x-actor=ann");
        }
    }

    @Test
    void aCatalogueMaySendNone() throws IOException {
        try (var server = new TestServer("TEAMS_URL={backend}", "TEAMS_TOKEN=teams-token")) {
            String key = server.bean(ServerKeys.class)
                    .create("teams", "acme", "ann", Scope.ALL)
                    .block();
            server.backend.answers(200, "{}");

            server.client().at("/mcp/teams").as(key).call("add_post", TEXT).result();

            assertThat(extensionHeaders(server)).isEmpty();
        }
    }

    /** Those of the one write that the backend got, apart from the request's id. */
    private static List<String> extensionHeaders(TestServer server) {
        assertThat(server.backend.calls()).hasSize(1);
        return server.backend.calls().get(0).headers().entries().stream()
                .map(header -> header.getKey().toLowerCase(Locale.ROOT) + "=" + header.getValue())
                .filter(header -> header.startsWith("x-") && !header.startsWith("x-request-id="))
                .toList();
    }
}
