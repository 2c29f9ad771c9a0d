package dev.chartermcp.embedded.ignitionrag.connectors;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chartermcp.embedded.ignitionrag.Reply;
import dev.chartermcp.embedded.ignitionrag.TenantClient;
import dev.chartermcp.embedded.ignitionrag.models.Equipped;
import dev.chartermcp.embedded.ignitionrag.tenancy.Tenant;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class ConnectorsTest {
    private final TenantClient client = Equipped.newTenant();

    @Test
    void listsTablesToThoseWhoMayReadThem() {
        JsonNode listed = client.get("/data-connectors").ok();

        assertThat(listed.findValuesAsString("id")).containsExactly("shop");
        assertThat(listed.at("/0/tables"))
                .hasToString("[{\"name\":\"items\",\"columns\":[\"name\",\"price\",\"stock\"]}]");
        assertThat(query(client, "private", "SELECT 1").text())
                .isEqualTo(query(client, "none", "SELECT 1").text());
        query(Equipped.BACKEND.as(Tenant.organization("org_owner")), "private", "SELECT 1")
                .ok();
    }

    @Test
    void givesTypedRowsUpToTheLimit() {
        JsonNode reply = client.post("/data-connectors/shop/query", Map.of("query", "SELECT * FROM items", "limit", 2))
                .ok();

        assertThat(reply.path("rows")).hasToString("[[\"thé\",2.5,7],[\"mug\",9.0,null]]");
        assertThat(reply.path("hasMore").asBoolean()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "select count(*) from items;\r\n",
                "-- how many\nSELECT count(*) FROM items; -- all",
                "WITH all_items AS (SELECT * FROM items WHERE name <> ';') SELECT count(*) FROM all_items -- all"
            })
    void takesASelectAsPeopleTypeIt(String sql) {
        assertThat(query(client, "shop", sql).ok().path("rows")).hasToString("[[3]]");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "DELETE FROM items",
                "WITH x AS (SELECT 1) DELETE FROM items RETURNING name",
                "SELECT 1; DROP TABLE items",
                "SELECT 1); DROP TABLE items --",
                "PRAGMA query_only = 0",
                "ATTACH ':memory:' AS other",
                "SELECT nme FROM items"
            })
    void refusesAnythingButOneValidSelect(String sql) {
        assertThat(query(client, "shop", sql).refused(400, "INVALID_QUERY")).contains("SQLite says");
        assertThat(query(client, "shop", "SELECT * FROM items").ok().path("rows"))
                .hasSize(3);
    }

    @Test
    void boundsTimeAndSize() {
        String endless = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) ";
        var hurried = new ReadOnlySqlite(Equipped.FOLDER.resolve("shop.db").toAbsolutePath(), Duration.ofMillis(50));

        assertThatThrownBy(() -> hurried.select(endless + "SELECT count(*) FROM n", 1))
                .hasFieldOrPropertyWithValue("code", "QUERY_TIMEOUT");
        query(client, "shop", "SELECT zeroblob(2000000)").refused(400, "QUERY_TOO_LARGE");
        query(client, "shop", endless + "SELECT zeroblob(900000) FROM n").refused(400, "QUERY_TOO_LARGE");
    }

    private static Reply query(TenantClient caller, String connectorId, String sql) {
        return caller.post("/data-connectors/" + connectorId + "/query", Map.of("query", sql));
    }
}
