package dev.chartermcp.oauth.signin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.core.auth.DevKey;
import dev.chartermcp.core.auth.LocalKey;
import dev.chartermcp.oauth.OAuthServer;
import dev.chartermcp.testing.OAuthClient;
import dev.chartermcp.testing.TestServer;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class LocalSignInTest {

    @Test
    void whatStartUpPrintsSignsInOnThisMachineAlone() throws IOException {
        try (var server = new TestServer("ALLOW_DEV_KEY=true")) {
            String local = server.bean(LocalKey.class).value().orElseThrow().value();
            var client = new OAuthClient(server::client);
            var proxied = new OAuthClient(() -> server.client().with("X-Forwarded-For", "192.0.2.1"));
            assertThat(client.authorize().text()).contains("the key that it printed at start-up");

            for (String key : new String[] {DevKey.VALUE, local}) {
                JsonNode tokens = client.refresh(client.signIn(key)).json();
                assertThat(client.using(tokens).at("/oauth/userinfo").get().text())
                        .contains(DevKey.USER);
                assertThat(proxied.using(tokens).rpc("tools/list").status()).isEqualTo(401);
                assertThat(proxied.submit(proxied.authorize(), "key=" + key).status())
                        .isEqualTo(400);
            }

            JsonNode tokens = client.signIn(local);
            server.restart("PUBLIC_URL=https://charter.example");
            assertThat(client.refresh(tokens).status()).isEqualTo(400);
            assertThat(client.authorize().text()).doesNotContain("start-up");
        }
    }

    @Test
    void thePageSaysHowToMakeAKey() {
        var client = new OAuthClient(OAuthServer.shared()::client);

        assertThat(client.authorize("scope=notes:read").text()).contains("keys create --catalogue notes --user NAME");
    }
}
