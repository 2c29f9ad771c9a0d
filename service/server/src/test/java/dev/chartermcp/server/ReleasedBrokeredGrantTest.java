package dev.chartermcp.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.chartermcp.common.Json;
import dev.chartermcp.testing.FakeBackend;
import dev.chartermcp.testing.OAuthClient;
import dev.chartermcp.testing.TestRedis;
import dev.chartermcp.testing.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.core.io.ClassPathResource;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.jdbc.datasource.init.ResourceDatabasePopulator;
import tools.jackson.databind.JsonNode;

/** The fixtures are dumps of what release 1.0.0 stored after a brokered sign-in. They must never change. */
class ReleasedBrokeredGrantTest {

    @Test
    void inAFile(@TempDir Path folder) throws IOException {
        Path file = Files.createDirectory(folder.resolve("server")).resolve("server.db");
        new ResourceDatabasePopulator(fixture("sqlite.sql"))
                .execute(new DriverManagerDataSource("jdbc:sqlite:" + file));

        assertTheProviderStillDecides(read("sqlite-held.json"), "DATA_DIR=" + folder);
    }

    @Test
    @EnabledIfSystemProperty(named = TestRedis.PROPERTY, matches = "true")
    void inARedis() throws IOException {
        try (var redis = new TestRedis()) {
            for (String[] command : Json.MAPPER.treeToValue(read("redis.json"), String[][].class)) {
                assertThat(redis.run(command)).isEqualTo("1");
            }

            assertTheProviderStillDecides(read("redis-held.json"), "REDIS_URL=" + redis.url());
        }
    }

    private static void assertTheProviderStillDecides(JsonNode held, String store) throws IOException {
        try (var provider = new FakeBackend();
                var server = new TestServer("PUBLIC_URL=https://charter.example")) {
            provider.answers(200, """
                    {"issuer":"@","token_endpoint":"@/token","jwks_uri":"@/keys","subject_types_supported":["public"]}""".replace("@", provider.url()));
            // Before the store is opened, or what has expired since would be swept away.
            server.clock.advance(Duration.ofMillis(held.get("writtenAt").asLong() - server.clock.millis()));
            server.restart(
                    store, "OAUTH_ISSUER=" + provider.url(), "OAUTH_CLIENT_ID=charter", "OAUTH_SCOPE_TYPE_CLAIM=reach");
            await().until(() -> server.client().at("/oauth/health").get().status() == 200);
            var client = new OAuthClient(server::client);
            String id = "client_id=" + held.get("client").asString();

            assertIsAnnOfAcme(client, held);
            server.clock.advance(Duration.ofDays(20));
            JsonNode next = client.refresh(held, id).json();
            assertIsAnnOfAcme(client, next);
            assertThat(provider.calls()).last().matches(call -> call.body().contains("refresh-token-of-the-provider"));

            provider.answers(400, "{\"error\":\"invalid_grant\"}");
            assertThat(client.refresh(next, id).json().path("error").asString()).isEqualTo("invalid_grant");
        }
    }

    private static void assertIsAnnOfAcme(OAuthClient client, JsonNode tokens) {
        JsonNode user = client.using(tokens).at("/oauth/userinfo").get().json();
        assertThat(Stream.of("sub", "organization_id", "scope_type")
                        .map(field -> user.path(field).asString("")))
                .containsExactly("ann", "acme", "organization");
    }

    private static JsonNode read(String name) throws IOException {
        return Json.MAPPER.readTree(fixture(name).getContentAsByteArray());
    }

    private static ClassPathResource fixture(String name) {
        return new ClassPathResource("store-1.0.0/brokered-" + name);
    }
}
