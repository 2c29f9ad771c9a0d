package dev.chartermcp.boot.page;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.testing.Answer;
import dev.chartermcp.testing.TestClient;
import dev.chartermcp.testing.TestServer;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FrontPageTest {
    private static final String BROWSER = "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8";

    private final TestClient client = TestServer.shared().client();

    @ParameterizedTest
    @ValueSource(strings = {"/", "/mcp", "/mcp/", "/desk", "/mcp/desk"})
    void aBrowserGetsThePageWithTheChallengeThatAClientGets(String path) {
        Answer page = client.at(path).with("Accept", BROWSER).get();

        assertThat(page.status()).isEqualTo(401);
        assertThat(page.header("WWW-Authenticate"))
                .isNotNull()
                .isEqualTo(client.at(path).get().header("WWW-Authenticate"));
        assertThat(page.header("Content-Type")).startsWith("text/html");
        assertThat(page.text())
                .contains("<h1>Desk</h1>", "http://127.0.0.1:" + client.port() + "/mcp")
                .doesNotContain("chl_", "get_agent");
    }

    @Test
    void nothingElseGetsIt() {
        TestClient browser = client.with("Accept", BROWSER);

        assertThat(List.of(
                        client.with("Accept", "*/*").get(),
                        client.with("Accept", "text/html, text/event-stream").get(),
                        client.with("Accept", "text/html, image/gif, image/jpeg, *; q=.2, */*; q=.2")
                                .with("User-Agent", "Java/17.0.2")
                                .get(),
                        browser.as("wrong").get(),
                        browser.rpc("tools/list")))
                .allSatisfy(answer -> {
                    assertThat(answer.status()).isEqualTo(401);
                    assertThat(answer.json().has("code")).isTrue();
                });
    }

    @Test
    void productionHasThePageWithTheAddressThatWasOpenedAndNoConsole() throws IOException {
        try (var production = new TestServer("NODE_ENV=production")) {
            TestClient browser = production.client().with("Accept", BROWSER);

            assertThat(browser.with("Host", "mcp.example")
                            .with("X-Forwarded-Proto", "https")
                            .get()
                            .text())
                    .contains("<pre>https://mcp.example/mcp</pre>", "You need a key");
            assertThat(browser.at("/_console").get().status()).isEqualTo(404);
        }
    }
}
