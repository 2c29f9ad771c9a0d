package dev.chartermcp.oauth.signin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.oauth.OAuthServer;
import dev.chartermcp.storage.Database;
import dev.chartermcp.testing.Answer;
import dev.chartermcp.testing.OAuthClient;
import dev.chartermcp.testing.TestServer;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** A flood is written straight into the store, and its last request is made over HTTP. */
class FloodTest {
    private static final String ONE_SENDER = "'192.0.2.1'";
    private static final String MANY_SENDERS = "'sender ' || n";

    private static TestServer server;
    private static Database database;

    @BeforeAll
    static void start(@TempDir Path folder) {
        database = Database.open(folder.resolve("server/server.db"), "db/server");
        server = OAuthServer.start("DATA_DIR=" + folder);
    }

    @AfterAll
    static void stop() throws IOException {
        server.close();
        database.close();
    }

    @BeforeEach
    void forgetTheLastFlood() {
        database.jdbc().sql("DELETE FROM entries WHERE kind <> 'secret'").update();
    }

    @Test
    void oneSendersRegistrationsDisplaceOnlyItsOwn() {
        var client = new OAuthClient(server::client);

        floodRegistrations(ONE_SENDER);

        assertThat(client.signIn("dsk_acme").has("access_token")).isTrue();
    }

    @Test
    void noRegistrationDisplacesAClientThatIsSigningIn() {
        var client = new OAuthClient(server::client, OAuthClient.REDIRECT, "https://app.example/other");
        Answer page = client.authorize();

        floodRegistrations(MANY_SENDERS);

        assertThat(client.authorize().status()).as("a reload of the page").isEqualTo(200);
        assertThat(client.redeem(approve(client, page)).status()).isEqualTo(200);
        assertThat(client.authorize("redirect_uri=https://app.example/other").status())
                .isEqualTo(200);
    }

    @Test
    void aSignInOutlastsRegistrationsAndSignInsFromAnyNumberOfSenders() {
        var client = new OAuthClient(server::client);
        Answer page = client.authorize();

        floodSignIns();
        assertThat(client.authorize().status()).as("the stored client is gone").isEqualTo(400);
        String code = approve(client, page);
        floodSignIns();

        JsonNode tokens = client.redeem(code).json();
        assertThat(client.refresh(tokens).status()).isEqualTo(200);
    }

    @Test
    void aClientThatIsKeptAnewStillNeedsItsSecret() {
        JsonNode registered = server.client()
                .at("/oauth/register")
                .post("""
                        {"redirect_uris": ["%s"], "token_endpoint_auth_method": "client_secret_post"}""".formatted(OAuthClient.REDIRECT))
                .json();
        String id = "client_id=" + registered.path("client_id").asString();
        var browser = new OAuthClient(server::client);
        Answer page = browser.authorize(id);

        floodSignIns();
        String code = approve(browser, page);

        assertThat(browser.redeem(code, id).status()).isEqualTo(401);
        assertThat(browser.redeem(
                                code,
                                id,
                                "client_secret="
                                        + registered.path("client_secret").asString())
                        .status())
                .isEqualTo(200);
    }

    @Test
    void oneSendersStepsDoNotLetAnothersBeTakenTwice() {
        var client = new OAuthClient(server::client);
        Answer page = client.authorize();
        approve(client, page);

        fill("sign-in-step", 50_000, ONE_SENDER);
        approve(client, client.authorize());

        assertThat(client.submit(page, "key=dsk_acme").status()).isEqualTo(403);
        assertThat(count("sign-in-step")).isEqualTo(50_000);
    }

    private static String approve(OAuthClient client, Answer page) {
        return OAuthClient.parameterOf(client.submit(page, "key=dsk_acme"), "code");
    }

    private static OAuthClient floodRegistrations(String sender) {
        fill("unused-client", 10_000, sender);
        var last = new OAuthClient(server::client);
        assertThat(count("unused-client")).isEqualTo(10_000);
        return last;
    }

    private static void floodSignIns() {
        fill("signing-in-client", 10_000, MANY_SENDERS);
        assertThat(floodRegistrations(MANY_SENDERS).authorize().status()).isEqualTo(200);
        assertThat(count("signing-in-client")).isEqualTo(10_000);
    }

    /** Fills a kind up with entries that are newer than any in it. {@code sender} is SQL. */
    private static void fill(String kind, int most, String sender) {
        database.jdbc()
                .sql("""
                        WITH RECURSIVE flood(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM flood)
                        INSERT INTO entries SELECT ?, hex(randomblob(16)), '{}', ?, %s FROM flood LIMIT ?""".formatted(sender))
                .params(kind, server.clock.millis() + Duration.ofDays(2).toMillis(), most - count(kind))
                .update();
    }

    private static int count(String kind) {
        return database.jdbc()
                .sql("SELECT count(*) FROM entries WHERE kind = ?")
                .param(kind)
                .query(Integer.class)
                .single();
    }
}
