package dev.chartermcp.core.auth;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chartermcp.spi.Scope;
import dev.chartermcp.testing.Answer;
import dev.chartermcp.testing.FakeBackend;
import dev.chartermcp.testing.TestClient;
import dev.chartermcp.testing.TestServer;
import dev.chartermcp.testing.TestSettings;
import java.io.IOException;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Who issues keys and whether callers have organisations are two things. */
class TenancyTest {
    private static final String TEXT = "{\"text\":\"t\"}";
    private static final TestServer SERVER = new TestServer(
            "TEAMS_URL={backend}", "TEAMS_TOKEN=teams-token", "DIARY_URL={backend}", "DIARY_TOKEN=diary-token");

    private final ServerKeys keys = SERVER.bean(ServerKeys.class);
    private final TestClient teams = SERVER.client().at("/mcp/teams");
    private final TestClient diary = SERVER.client().at("/mcp/diary");

    @BeforeEach
    void forget() {
        SERVER.backend.reset();
    }

    @AfterAll
    static void stop() throws IOException {
        SERVER.close();
    }

    @Test
    void aKeyOfTheServersCarriesItsOrganisation() {
        TestClient ann = teams.as(keys.create("teams", "acme", "ann", Scope.ALL).block());

        ann.call("add_post", TEXT).result();

        assertThat(ann.call("add_post", "{\"text\":\"t\",\"team\":\"other\"}").errorCode())
                .isEqualTo("INVALID_ARGUMENTS");
        assertThat(SERVER.backend.calls())
                .extracting(FakeBackend.Request::target)
                .containsExactly("/teams/acme/members/ann/posts");
    }

    @Test
    void aKeyWithNoOrganisationIsNotServedWhereCallersHaveOne() {
        Answer answer = teams.as(keys.create("teams", "ann", Scope.ALL).block()).call("add_post", TEXT);

        assertThat(answer.status()).isEqualTo(401);
        assertThat(SERVER.backend.calls()).isEmpty();
    }

    @Test
    void overStdioAUsersNameIsNotEnoughWhereCallersHaveOrganisations() {
        String stdio = "MCP_TRANSPORT=stdio TEAMS_URL=http://127.0.0.1:1 TEAMS_TOKEN=teams-token ";

        assertThatThrownBy(() -> TestSettings.read((stdio + "TEAMS_USER_ID=ann").split(" ")))
                .hasMessageContaining("TEAMS_API_KEY is missing");
        assertThat(TestSettings.read((stdio + "TEAMS_API_KEY=chk_key").split(" "))
                        .stdio()
                        .key()
                        .value())
                .isEqualTo("chk_key");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"userId\":\"ann\"}",
                "{\"organizationId\":\"acme\",\"userId\":\"ann\",\"scopeType\":\"organization\"}"
            })
    void aKeyOfTheBackendsIsOneUserWhereThereAreOnlyUsers(String owner) {
        SERVER.backend.validates(FakeBackend.reply(200, owner));

        diary.as("dry_" + UUID.randomUUID()).call("write_page", TEXT).result();

        assertThat(Stream.of("X-MCP-Organization-Id", "X-MCP-User-Id", "X-MCP-Scope-Type")
                        .map(SERVER.backend.calls().get(0).headers()::get))
                .containsExactly(null, "ann", "user");
    }

    @Test
    void andMustNameThatUser() {
        SERVER.backend.validates(
                FakeBackend.reply(200, "{\"organizationId\":\"acme\",\"scopeType\":\"organization\"}"));

        assertThat(diary.as("dry_nobody").call("write_page", TEXT).status()).isEqualTo(403);
        assertThat(SERVER.backend.calls()).isEmpty();
    }

    @Test
    void theServersKeysAreNotTakenWhereTheBackendIssuesThem() {
        assertThat(diary.as(keys.create("diary", "ann", Scope.ALL).block())
                        .rpc("ping")
                        .status())
                .isEqualTo(401);
    }
}
