package dev.chartermcp.oauth.provider;

import static dev.chartermcp.oauth.OAuthServer.ORIGIN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.nimbusds.jose.JOSEException;
import dev.chartermcp.oauth.OAuthServer;
import dev.chartermcp.testing.FakeBackend;
import dev.chartermcp.testing.TestClient;
import dev.chartermcp.testing.TestServer;
import java.io.IOException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How a provider's user is admitted, where the catalogue has a user check or a tenancy of its own. */
class UserCheckTest {
    private static final String TEXT = "{\"text\":\"t\"}";

    private static FakeProvider provider;
    private static TestServer server;

    @BeforeAll
    static void start() throws JOSEException {
        provider = new FakeProvider();
        server = OAuthServer.start(
                "OAUTH_ISSUER=" + provider.issuer(),
                "DIARY_URL={backend}",
                "DIARY_TOKEN=diary-token",
                "TEAMS_URL={backend}",
                "TEAMS_TOKEN=teams-token");
        // As it starts, the server asks whether the notes and the diary vouch for anyone.
        await().until(() -> server.backend.calls().size() == 2);
    }

    @AfterAll
    static void stop() throws IOException {
        server.close();
        provider.close();
    }

    @BeforeEach
    void forget() {
        server.backend.reset();
    }

    @ParameterizedTest(name = "{0}: {1}")
    @CsvSource(delimiter = '|', textBlock = """
            author  | {"membership":{"active":true,"role":"author"}}     | 200 | 200
            reader  | {"membership":{"active":true,"role":"write"}}      | 200 | 403
            left    | {"membership":{"active":false,"role":"author"}}    | 403 | 403
            unclear | {"allowed":true,"permission":"write"}              | 503 | 503
            """)
    void theBackendVouchesInItsOwnWords(String user, String reply, int reading, int writing) throws JOSEException {
        server.backend.answers(200, reply);
        TestClient client = signedIn("diary", "sub=a/" + user);

        assertThat(client.rpc("ping").status()).isEqualTo(reading);
        assertThat(client.call("write_page", TEXT).status()).isEqualTo(writing);
        assertThat(server.backend.calls().get(0).target()).isEqualTo("/members/a%2F" + user);
    }

    @Test
    void whereCallersHaveOrganisationsTheTokenMustNameOne() throws JOSEException {
        signedIn("teams", "org_id=acme").call("add_post", TEXT).result();

        assertThat(signedIn("teams", "org_id=").call("add_post", TEXT).status()).isEqualTo(403);
        assertThat(server.backend.calls())
                .extracting(FakeBackend.Request::target)
                .containsExactly("/teams/acme/members/ann/posts");
    }

    private static TestClient signedIn(String catalogue, String claim) throws JOSEException {
        String path = "/mcp/" + catalogue;
        return server.client()
                .at(path)
                .as(provider.sign(server.clock, "aud=" + ORIGIN + path, "scope=" + catalogue + ":write", claim));
    }
}
