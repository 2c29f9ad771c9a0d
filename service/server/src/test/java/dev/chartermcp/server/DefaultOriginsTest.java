package dev.chartermcp.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.testing.TestClient;
import dev.chartermcp.testing.TestServer;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Miadi's default origins are not IgnitionRAG's. */
class DefaultOriginsTest {
    @Test
    void claudesPagesReachMiadisRoutesAlone() throws IOException {
        try (var server = new TestServer("EH_API_URL={backend}", "EH_TOKEN=token", "NODE_ENV=production")) {
            TestClient browser = server.client().with("Origin", "https://claude.ai");
            int ofMiadi = browser.at("/mcp/miadi").send("OPTIONS").status();
            int ofIgnitionRag = browser.at("/mcp/ignitionrag").send("OPTIONS").status();

            assertThat(ofMiadi).isNotEqualTo(ofIgnitionRag);
            assertThat(List.of("/contracts/miadi", "/mcp/contracts/miadi/index.json", "/miadi/health"))
                    .allSatisfy(
                            path -> assertThat(browser.at(path).send("OPTIONS").status())
                                    .isEqualTo(ofMiadi));
            assertThat(browser.at("/contracts/ignitionrag").send("OPTIONS").status())
                    .isEqualTo(ofIgnitionRag);
        }
    }
}
