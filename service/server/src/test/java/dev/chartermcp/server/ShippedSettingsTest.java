package dev.chartermcp.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chartermcp.core.settings.Settings;
import dev.chartermcp.spi.contract.Tool;
import dev.chartermcp.testing.FakeBackend;
import dev.chartermcp.testing.TestClient;
import dev.chartermcp.testing.TestServer;
import dev.chartermcp.testing.TestSettings;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The names, ports, modes and toolsets that the shipped catalogues declare. */
class ShippedSettingsTest {
    private static final String IGNITIONRAG = "BACKEND_URL=http://127.0.0.1:1 MCP_API_KEY=key ";
    private static final String MIADI = "EH_API_URL=http://127.0.0.1:1 EH_TOKEN=token ";

    @Test
    void withNoBackendTheSettingsOfBothAreNamed() {
        assertThatThrownBy(() -> read("NODE_ENV=production"))
                .hasMessageContainingAll("BACKEND_URL and MCP_API_KEY", "EH_API_URL and EH_TOKEN");
    }

    @Test
    void ignitionRagComesFirstAndAloneHasModes() {
        assertThat(read(IGNITIONRAG + MIADI + "PLATFORM_MODE=SaaS").summary())
                .containsPattern("ignitionrag \\(\\d+ tools, platform mode saas\\), miadi \\(26 tools\\)");
        assertThat(read(IGNITIONRAG).summary()).contains("platform mode license");
    }

    @Test
    void eachHasItsOwnPort() {
        assertThat(read(IGNITIONRAG).standalone().port()).isEqualTo(3002);
        assertThat(read(MIADI).standalone().port()).isEqualTo(3000);
    }

    @Test
    void toolsAreChosenByTheirToolsets() {
        assertThat(tools("TOOLS_ENABLED=Collections,GET_AGENT TOOLS_DISABLED=ingest_url"))
                .containsExactlyInAnyOrder("create_collection", "ingest_document", "get_agent");
    }

    @Test
    void connectorsAreOptInAndOnlyForALicence() {
        assertThat(tools("")).doesNotContain("query_data_connector");
        assertThat(tools("TOOLS_ENABLED=default,connectors")).contains("query_data_connector", "get_agent");
        assertThat(tools("TOOLS_ENABLED=all PLATFORM_MODE=saas")).doesNotContain("query_data_connector");
    }

    @Test
    void theOriginalServersRoutesAndHeaderSettingWork() throws IOException {
        try (var server = new TestServer("BACKEND_AUTH_HEADER=X-Service-Key")) {
            TestClient client = server.client().as("ign_acme");

            assertThat(client.at("/mcp/tools/call")
                            .post("{\"name\":\"get_agent\",\"arguments\":{\"agentId\":\"a\"}}")
                            .text())
                    .contains("Legal");
            assertThat(server.backend.calls().get(0).headers().get("X-Service-Key"))
                    .isEqualTo(FakeBackend.SERVICE_KEY);
        }
    }

    private static List<String> tools(String settings) {
        return read(IGNITIONRAG + settings).catalogues().get(0).tools().stream()
                .map(Tool::name)
                .toList();
    }

    private static Settings read(String settings) {
        return TestSettings.read(settings.split(" "));
    }
}
