package dev.chartermcp.embedded.ignitionrag;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.common.Json;
import dev.chartermcp.embedded.ignitionrag.tenancy.Tenant;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.core.io.ClassPathResource;
import tools.jackson.databind.JsonNode;

/** The fixtures are a dump of what release 1.0.0 stored, and what it answered from that. They must never change. */
class ReleasedDataTest {
    @Test
    void everyReplyOfTheReleaseIsStillGivenAndItsDuplicatesCanBeCorrected(@TempDir Path folder)
            throws IOException, SQLException {
        Path file = Files.createDirectory(folder.resolve("ignitionrag")).resolve("data.db");
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + file);
                Statement statement = connection.createStatement()) {
            statement.executeUpdate(fixture("data.sql"));
        }
        JsonNode replies = Json.MAPPER.readTree(fixture("replies.json"));
        String collection = replies.path("/collections").at("/0/id").asString();
        String search = "/collections/" + collection + "/search?q=refunds";

        try (TestBackend backend = TestBackend.start(Map.of("DATA_DIR", folder.toString()))) {
            TenantClient owner = backend.as(Tenant.user("acme", "ann"));
            replies.forEachEntry(
                    (path, then) -> assertHolds(path, then, owner.get(path).ok()));
            assertThat(owner.get(search).text()).contains("30 days", "14 days");

            owner.ingest(collection, "refund.md", "Refunds take 14 days.").ok();

            assertThat(owner.get(search).text()).contains("14 days").doesNotContain("30 days");
        }
    }

    /** Fields may have been added since. A score's last digits depend on the processor. */
    private static void assertHolds(String where, JsonNode then, JsonNode now) {
        if (then.isObject()) {
            then.forEachEntry((name, value) -> assertHolds(where + " " + name, value, now.path(name)));
        } else if (then.isArray()) {
            assertThat(now).as(where).hasSize(then.size());
            for (int i = 0; i < then.size(); i++) {
                assertHolds(where + " " + i, then.get(i), now.get(i));
            }
        } else if (then.isFloatingPointNumber()) {
            assertThat(now.asDouble()).as(where).isBetween(then.asDouble() - 0.05, then.asDouble() + 0.05);
        } else {
            assertThat(now.toString()).as(where).isEqualTo(then.toString());
        }
    }

    private static String fixture(String name) throws IOException {
        return new ClassPathResource("data-1.0.0/" + name).getContentAsString(UTF_8);
    }
}
