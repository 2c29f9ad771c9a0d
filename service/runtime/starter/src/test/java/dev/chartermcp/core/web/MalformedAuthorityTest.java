package dev.chartermcp.core.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.oauth.OAuthServer;
import dev.chartermcp.testing.TestClient;
import dev.chartermcp.testing.TestServer;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MalformedAuthorityTest {
    private final TestClient client = OAuthServer.shared().client().as("dsk_acme");

    @ParameterizedTest
    @ValueSource(strings = {"localhost", "127.0.0.1", "[::1]", "charter.example"})
    void anAllowedHostWithAMalformedPortIsRefused(String host) {
        assertThat(client.with("Host", host + ":8443").rpc("ping").status()).isEqualTo(200);

        for (String port : new String[] {":", ":0", ":65536", ":99999999999", ":80:80"}) {
            assertThat(client.with("Host", host + port).rpc("ping").status())
                    .as(port)
                    .isIn(400, 403);
        }
    }

    @Test
    void soIsAMalformedHostWhereEveryNameIsAllowed() throws IOException {
        try (var server = new TestServer("NODE_ENV=production")) {
            TestClient unchecked = server.client().as("dsk_acme");

            assertThat(unchecked.with("Host", "any.example:80").rpc("ping").status())
                    .isEqualTo(200);
            assertThat(unchecked.with("Host", "localhost:").rpc("ping").status())
                    .isIn(400, 403);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {":", ":0", ":65536", ":3000:80"})
    void soIsAnOrigin(String port) {
        assertThat(client.with("Origin", "http://localhost:3000").rpc("ping").status())
                .isEqualTo(200);
        assertThat(client.with("Origin", "http://localhost" + port).rpc("ping").status())
                .isEqualTo(403);
    }
}
