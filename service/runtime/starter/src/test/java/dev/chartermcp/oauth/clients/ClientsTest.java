package dev.chartermcp.oauth.clients;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.core.settings.StoreSettings;
import dev.chartermcp.core.store.Store;
import dev.chartermcp.storage.Database;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClientsTest {
    @Test
    void aFloodOfUnusedClientsShutsNobodyOutAndStaysBounded(@TempDir Path folder) {
        Clock clock = Clock.systemUTC();
        try (Database database = Database.open(folder.resolve("server/server.db"), "db/server");
                Store store = Store.open(new StoreSettings(folder, null), clock)) {
            var clients = new Clients(store);
            clients.register(client("approved"), "192.0.2.1")
                    .then(clients.keep("approved"))
                    .block();
            database.transaction(() -> database.jdbc()
                    .sql("""
                            WITH RECURSIVE flood(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM flood WHERE n < ?)
                            INSERT INTO entries (kind, id, value, expires_at)
                            SELECT 'unused-client', 'flood-' || n, '{}', ? + n FROM flood""")
                    .params(
                            Clients.MAX_UNUSED,
                            clock.millis() + Duration.ofHours(1).toMillis())
                    .update());

            clients.register(client("newcomer"), "192.0.2.1").block();

            assertThat(store.all("unused-client").keySet())
                    .hasSize(Clients.MAX_UNUSED)
                    .contains("newcomer")
                    .doesNotContain("flood-1");
            assertThat(clients.registered("approved").block()).isNotNull();
        }
    }

    private static Client client(String id) {
        return new Client(id, "App", List.of("https://app.example/callback"), Client.GRANT_TYPES, null);
    }
}
