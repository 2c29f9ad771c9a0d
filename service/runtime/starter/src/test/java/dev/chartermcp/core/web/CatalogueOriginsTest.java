package dev.chartermcp.core.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.testing.TestClient;
import dev.chartermcp.testing.TestServer;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class CatalogueOriginsTest {
    @Test
    void aCataloguesOtherRoutesAdmitTheOriginsThatItsEndpointDoes() throws IOException {
        try (var server = new TestServer("NOTES_URL={backend}", "NOTES_TOKEN=token", "NODE_ENV=production")) {
            TestClient browser = server.client().with("Origin", "https://notes.example");
            int ofNotes = browser.at("/mcp/notes").send("OPTIONS").status();
            int ofDesk = browser.at("/mcp/desk").send("OPTIONS").status();

            assertThat(ofNotes).isNotEqualTo(ofDesk);
            assertThat(List.of("/contracts/notes", "/mcp/contracts/notes/index.json", "/notes/health"))
                    .allSatisfy(
                            path -> assertThat(browser.at(path).send("OPTIONS").status())
                                    .isEqualTo(ofNotes));
            assertThat(browser.at("/contracts/desk").send("OPTIONS").status()).isEqualTo(ofDesk);
        }
    }
}
