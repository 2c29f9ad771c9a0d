package dev.chartermcp.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.chartermcp.common.Json;
import dev.chartermcp.testing.Answer;
import dev.chartermcp.testing.OAuthClient;
import dev.chartermcp.testing.TestRedis;
import dev.chartermcp.testing.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.core.io.ClassPathResource;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.jdbc.datasource.init.ResourceDatabasePopulator;
import tools.jackson.databind.JsonNode;

/** The fixtures are dumps of what release 1.0.0 stored, each with what its clients held then. They must never change. */
class ReleasedStoreTest {
    @Test
    void aFileOpensWhole(@TempDir Path folder) throws IOException {
        Path file = Files.createDirectory(folder.resolve("server")).resolve("server.db");
        new ResourceDatabasePopulator(fixture("sqlite.sql"))
                .execute(new DriverManagerDataSource("jdbc:sqlite:" + file));

        assertEverythingHeldWorks(read("sqlite-held.json"), "DATA_DIR=" + folder);
    }

    @Test
    @EnabledIfSystemProperty(named = TestRedis.PROPERTY, matches = "true")
    void soDoesARedis() throws IOException {
        try (var redis = new TestRedis()) {
            for (String[] command : Json.MAPPER.treeToValue(read("redis.json"), String[][].class)) {
                assertThat(redis.run(command)).isEqualTo("1");
            }

            assertEverythingHeldWorks(read("redis-held.json"), "REDIS_URL=" + redis.url());
        }
    }

    private static void assertEverythingHeldWorks(JsonNode held, String store) throws IOException {
        try (TestServer server =
                new TestServer("PUBLIC_URL=https://charter.example", "EH_API_URL={backend}", "EH_TOKEN=miadi-token")) {
            // Before the store is opened, or what has expired since would be swept away.
            server.clock.advance(Duration.ofMillis(held.get("writtenAt").asLong() - server.clock.millis()));
            server.restart(store);
            server.backend.answers(200, "{}");
            await().until(() -> server.client().at("/oauth/health").get().status() == 200);
            var browser = new OAuthClient(server::client);
            String key = held.get("key").asString();
            String approved = "client_id=" + held.get("client").asString();

            assertThat(ping(server, key)).isEqualTo(200);
            assertThat(ping(server, held.get("access_token").asString())).isEqualTo(200);
            assertGivesAccess(server, browser.refresh(held, approved));
            assertGivesAccess(server, browser.redeem(held.get("code").asString(), approved));
            assertThat(approve(browser, held.get("usedPage"), key).status()).isEqualTo(403);
            assertGivesAccess(
                    server,
                    browser.redeem(
                            OAuthClient.parameterOf(approve(browser, held.get("openPage"), key), "code"),
                            "client_id=" + held.get("unapprovedClient").asString()));
        }
    }

    private static Answer approve(OAuthClient browser, JsonNode page, String key) {
        return browser.form("/oauth/authorize")
                .with("Cookie", page.get("cookie").asString())
                .post("decision=approve&key=" + key + "&sign_in="
                        + page.get("form").asString());
    }

    private static void assertGivesAccess(TestServer server, Answer tokens) {
        assertThat(tokens.status()).as(tokens.text()).isEqualTo(200);
        assertThat(ping(server, tokens.json().get("access_token").asString())).isEqualTo(200);
    }

    private static int ping(TestServer server, String credential) {
        return server.client().at("/mcp/miadi").as(credential).rpc("ping").status();
    }

    private static JsonNode read(String name) throws IOException {
        return Json.MAPPER.readTree(fixture(name).getContentAsByteArray());
    }

    private static ClassPathResource fixture(String name) {
        return new ClassPathResource("store-1.0.0/" + name);
    }
}
