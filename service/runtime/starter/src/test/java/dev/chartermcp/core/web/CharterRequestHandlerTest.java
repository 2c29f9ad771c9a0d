package dev.chartermcp.core.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.chartermcp.testing.Answer;
import dev.chartermcp.testing.FakeBackend;
import dev.chartermcp.testing.TestClient;
import dev.chartermcp.testing.TestServer;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CharterRequestHandlerTest {
    private static TestServer server;
    private static TestClient client;

    @BeforeAll
    static void start() {
        server = new TestServer(
                "PUBLIC_URL=https://Charter.example/", "CORS_ORIGINS=https://app.example/, https://b.example");
        client = server.client().as("dsk_acme");
    }

    @AfterAll
    static void stop() throws IOException {
        server.close();
    }

    @ParameterizedTest(name = "{0} answers as /mcp does")
    @ValueSource(strings = {"/", "/mcp/", "/mcp?x=1", "/mcp/desk", "/mcp/desk/", "/desk"})
    void everySpellingOfTheEndpoint(String path) {
        Answer answer = client.at(path).rpc("tools/list");

        assertThat(answer.status()).isEqualTo(200);
        assertThat(answer.text()).isEqualTo(client.rpc("tools/list").text());
    }

    @Test
    @DisplayName("a foreign Origin or Host is 403; none, or the public one, is served")
    void originAndHost() {
        assertThat(client.with("Origin", "https://evil.example").rpc("ping").status())
                .isEqualTo(403);
        assertThat(client.rpc("ping").status()).isEqualTo(200);
        assertThat(client.with("Host", "charter.example").rpc("ping").status()).isEqualTo(200);

        Answer foreign = client.with("Host", "evil.example")
                .with("X-Forwarded-Host", "charter.example")
                .rpc("ping");
        assertThat(foreign.status()).isEqualTo(403);
        assertThat(foreign.text()).contains("PUBLIC_URL");
    }

    @Test
    @DisplayName("by default only this machine's pages and names are served")
    void defaults() {
        TestClient local = TestServer.shared().client().as("dsk_acme");

        assertThat(local.with("Origin", "http://localhost:6274").rpc("ping").status())
                .isEqualTo(200);
        assertThat(local.with("Origin", "https://evil.example").rpc("ping").status())
                .isEqualTo(403);
        assertThat(local.with("Host", "127.0.0.1.evil.example").rpc("ping").status())
                .isEqualTo(403);
    }

    @Test
    @DisplayName("a preflight needs no credential, and errors carry CORS headers")
    void cors() {
        TestClient browser = server.client().with("Origin", "https://app.example");

        Answer preflight = browser.with("Access-Control-Request-Method", "POST")
                .with(
                        "Access-Control-Request-Headers",
                        "Authorization, Content-Type, MCP-Protocol-Version, Mcp-Method, Mcp-Name, X-API-Key,"
                                + " mcp-param-region")
                .send("OPTIONS");
        assertThat(preflight.status()).isEqualTo(204);
        assertThat(preflight.header("Access-Control-Allow-Headers"))
                .contains(
                        "Authorization",
                        "Content-Type",
                        "MCP-Protocol-Version",
                        "Mcp-Method",
                        "Mcp-Name",
                        "X-API-Key",
                        "mcp-param-region");

        for (Answer error : List.of(browser.rpc("ping"), browser.at("/nowhere").get())) {
            assertThat(error.status()).isIn(401, 404);
            assertThat(error.header("Access-Control-Allow-Origin")).isEqualTo("https://app.example");
            assertThat(error.header("Access-Control-Expose-Headers")).contains("WWW-Authenticate", "Retry-After");
            assertThat(error.json().path("requestId").asString()).isEqualTo(error.header("X-Request-Id"));
        }
    }

    @Test
    void theLegacyRoutesNeedACredentialAndNameTheirMethod() {
        assertThat(server.client().at("/mcp/tools/list").post("{}").status()).isEqualTo(401);
        assertThat(client.at("/mcp/initialize")
                        .post("{}")
                        .json()
                        .at("/result/serverInfo/name")
                        .asString())
                .isEqualTo("desk");
        assertThat(client.at("/mcp/tools/list").post("{}").text()).contains("get_agent");
        assertThat(client.at("/mcp/tools/call")
                        .post("{\"name\":\"get_agent\",\"arguments\":{\"agentId\":\"a\"}}")
                        .text())
                .contains("Legal");
    }

    @Test
    void inProductionWithFourSettingsAnyHostIsServedButNoOriginAndNoMetrics() throws IOException {
        try (var production = new TestServer("NODE_ENV=production", "DATA_DIR=/proc/unwritable")) {
            TestClient behindProxy = production.client().as("dsk_acme").with("Host", "app.example");

            behindProxy.call("get_agent", "{\"agentId\":\"a\"}").result();
            assertThat(behindProxy
                            .with("Origin", "http://localhost:6274")
                            .rpc("ping")
                            .status())
                    .isEqualTo(403);
            assertThat(behindProxy.at("/metrics").get().status()).isEqualTo(403);
        }
    }

    @Test
    void healthFollowsTheBackendWhileLivenessDoesNot() {
        TestClient probe = server.client().with("Host", "pod-7");
        assertThat(probe.at("/health").get().json().path("status").asString()).isEqualTo("ok");

        server.backend.answers(502, "Bad gateway");
        await().until(() -> probe.at("/health").get().status() == 503);
        assertThat(probe.at("/desk/health").get().json().path("status").asString())
                .isEqualTo("degraded");
        assertThat(probe.at("/health/live").get().status()).isEqualTo(200);
        assertThat(probe.at("/health/ready").get().status()).isEqualTo(200);

        server.backend.answers(404, "Not found");
        await().until(() -> probe.at("/health").get().status() == 200);
        server.backend.validates(FakeBackend.reply(404, "Not found"));
        await().until(() -> probe.at("/health").get().status() == 503);

        server.backend.reset();
        await().until(() -> probe.at("/health").get().status() == 200);
    }
}
