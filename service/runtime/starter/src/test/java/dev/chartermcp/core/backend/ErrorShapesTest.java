package dev.chartermcp.core.backend;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.common.Json;
import dev.chartermcp.core.auth.ServerKeys;
import dev.chartermcp.spi.Scope;
import dev.chartermcp.testing.TestClient;
import dev.chartermcp.testing.TestServer;
import java.io.IOException;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** The ledger answers as RFC 9457 does and fails with {@code ok}; the teams backend nests its error. */
class ErrorShapesTest {
    private static final String TEXT = "{\"text\":\"t\"}";
    private static final TestServer SERVER = new TestServer(
            "LEDGER_URL={backend}", "LEDGER_TOKEN=ledger-token", "TEAMS_URL={backend}", "TEAMS_TOKEN=teams-token");

    private final TestClient ledger =
            SERVER.client().at("/mcp/ledger").as("ledger-token").with("X-Organization-Id", "org" + UUID.randomUUID());
    private final TestClient teams = SERVER.client()
            .at("/mcp/teams")
            .as(SERVER.bean(ServerKeys.class)
                    .create("teams", "acme", "ann", Scope.ALL)
                    .block());

    @AfterAll
    static void stop() throws IOException {
        SERVER.close();
    }

    @Test
    void theMessageCodeDetailsAndHintComeFromWhereTheCatalogueSays() {
        SERVER.backend.answers(409, """
                {"title":"Closed","detail":"May is over","reason":"PERIOD_CLOSED","instance":"/entries/7",
                 "context":{"open":"June"}}""");

        JsonNode error = ledger.call("book_entry", TEXT).toolError();

        assertThat(error.path("error").asString()).isEqualTo("Closed: May is over");
        assertThat(error.path("code").asString()).isEqualTo("PERIOD_CLOSED");
        assertThat(error.path("hint").asString()).isEqualTo("Book it in the current period.");
        assertThat(error.path("details"))
                .isEqualTo(Json.object().put("instance", "/entries/7").put("open", "June"));
    }

    @Test
    void aNestedErrorIsReadAndShowsNeitherItsStackNorOurCredential() {
        SERVER.backend.answers(400, """
                {"error":{"message":"No room\\n  at add (board.js:1)","code":"BOARD_FULL",
                 "stack":"at add (board.js:1)","limit":3}}""");
        JsonNode full = teams.call("add_post", TEXT).toolError();
        SERVER.backend.answers(400, "{\"error\":{\"message\":\"Bad teams-token\"}}");
        JsonNode echo = teams.call("add_post", TEXT).toolError();

        assertThat(full.path("error").asString()).isEqualTo("No room");
        assertThat(full.path("code").asString()).isEqualTo("BOARD_FULL");
        assertThat(full.path("hint").asString()).isEqualTo("Archive a post first.");
        assertThat(full.at("/details/error/limit").asInt()).isEqualTo(3);
        assertThat(full.toString()).doesNotContain("board.js");
        assertThat(echo.toString()).contains("Bad [secret]").doesNotContain("teams-token");
    }

    @Test
    void anErrorOfAnotherShapeKeepsItsWordsButGivesNoCode() {
        SERVER.backend.answers(400, "{\"error\":\"From a proxy\",\"code\":\"PERIOD_CLOSED\"}");

        JsonNode error = ledger.call("book_entry", TEXT).toolError();

        assertThat(error.path("code").asString()).isEqualTo("INVALID_REQUEST");
        assertThat(error.path("error").asString()).isEqualTo("From a proxy");
    }

    @Test
    void aHintBelongsToItsCatalogue() {
        SERVER.backend.answers(409, "{\"title\":\"No room\",\"reason\":\"BOARD_FULL\"}");

        assertThat(ledger.call("book_entry", TEXT).text())
                .contains("BOARD_FULL")
                .doesNotContain("Archive");
    }

    @ParameterizedTest(name = "{0} is {1}")
    @CsvSource(delimiter = '|', textBlock = """
            {"title":"No such account"}                   | NOT_FOUND
            {"title":"No such account","path":"/entries"} | NOT_FOUND
            {"title":"Not Found","framework":"web"}       | BACKEND_ROUTE_MISSING
            {"error":"No such account"}                   | BACKEND_ROUTE_MISSING
            """)
    void aMissingThingIsToldFromAMissingRoute(String body, String code) {
        SERVER.backend.answers(404, body);

        assertThat(ledger.call("book_entry", TEXT).errorCode()).isEqualTo(code);
    }

    @Test
    void aSuccessFailsByTheCataloguesOwnMarkAlone() {
        SERVER.backend.answers(200, "{\"ok\":false,\"title\":\"Closed\",\"reason\":\"PERIOD_CLOSED\"}");
        JsonNode error = ledger.call("book_entry", TEXT).toolError();

        assertThat(error.toString()).contains("Closed", "PERIOD_CLOSED", "Book it in the current period.");
        for (String success : List.of("{\"ok\":true}", "{\"ok\":\"false\"}", "{\"success\":false}")) {
            SERVER.backend.answers(200, success);
            assertThat(ledger.call("book_entry", TEXT).result()).hasToString(success);
        }
    }

    @Test
    void withNoMarksEverySuccessIsOne() {
        String reply = "{\"success\":false,\"error\":{\"message\":\"Only data\"}}";
        SERVER.backend.answers(200, reply);

        assertThat(teams.call("add_post", TEXT).result()).hasToString(reply);
    }
}
