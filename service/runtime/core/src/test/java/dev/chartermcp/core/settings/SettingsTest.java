package dev.chartermcp.core.settings;

import static dev.chartermcp.testing.TestSettings.read;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chartermcp.common.InvalidSettingsException;
import dev.chartermcp.spi.contract.Tool;
import java.net.URL;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

class SettingsTest {
    private static final String URL = "DESK_ADDRESS=http://backend:3001";
    private static final String KEY = "DESK_SERVICE_KEY=hunter2";

    @Test
    void everyProblemIsListedAtOnce() {
        assertThatThrownBy(() -> read(
                        URL,
                        "PORT=http",
                        "PLATFORM_MODE=manged",
                        "PUBLIC_URL=https://a.example/mcp",
                        "TRUSTED_PROXIES=10.0.0.0/33",
                        "CORS_ORIGINS=claude.ai"))
                .isInstanceOf(InvalidSettingsException.class)
                .hasMessageContainingAll(
                        "DESK_SERVICE_KEY is missing",
                        "PORT",
                        "PLATFORM_MODE",
                        "PUBLIC_URL",
                        "TRUSTED_PROXIES",
                        "CORS_ORIGINS");
    }

    @Test
    void withNoBackendItNamesTheSettings() {
        assertThatThrownBy(() -> read("NODE_ENV=production")).hasMessageContaining("DESK_ADDRESS and DESK_SERVICE_KEY");
        assertThatThrownBy(() -> read("NODE_ENV=production", KEY)).hasMessageContaining("DESK_ADDRESS is missing");
    }

    @Test
    @DisplayName("a local run binds to loopback, and production to every interface")
    void binding() {
        assertThat(read(URL, KEY).standalone().address().getHostAddress()).isEqualTo("127.0.0.1");
        assertThat(read(URL, KEY, "NODE_ENV=production").standalone().address().isAnyLocalAddress())
                .isTrue();
    }

    @Test
    void portComesFromPortThenMcpPortThenTheCatalogue() {
        assertThat(read(URL, KEY, "PORT=1", "MCP_PORT=2").standalone().port()).isEqualTo(1);
        assertThat(read(URL, KEY, "MCP_PORT=2").standalone().port()).isEqualTo(2);
        assertThat(read(URL, KEY).standalone().port()).isEqualTo(3002);
    }

    @Test
    void printingTheSettingsShowsNoSecret() {
        assertThat(read(URL, KEY, "METRICS_TOKEN=hunter2").toString()).doesNotContain("hunter2");
    }

    @Test
    void toolsAreChosenByToolsetOrNameAndDisabledWins() {
        assertThat(tools("TOOLS_ENABLED= Documents , GET_AGENT", "TOOLS_DISABLED=start_export"))
                .containsExactlyInAnyOrder("get_export", "ingest_document", "get_agent");
        assertThat(tools("TOOLS_ENABLED=workflows", "DESK_TOOLS_ENABLED=get_agent"))
                .containsExactly("get_agent");
        assertThat(tools("READ_ONLY=yes")).contains("get_agent").doesNotContain("create_agent");
    }

    @Test
    void anOptInToolsetIsOffUntilNamedAndStaysOffInAModeThatLacksIt() {
        assertThat(tools()).doesNotContain("list_connectors");
        assertThat(tools("TOOLS_ENABLED=default,connectors")).contains("list_connectors", "get_agent");
        assertThat(tools("TOOLS_ENABLED=all", "PLATFORM_MODE=Managed")).doesNotContain("list_connectors");
    }

    @Test
    void anUnknownToolStopsStartUpWithTheNearest() {
        assertThatThrownBy(() -> tools("TOOLS_DISABLED=workflws")).hasMessageContaining("Did you mean \"workflows\"?");
    }

    @Test
    void theListingIsTheCataloguesUnlessASettingSaysOtherwise() {
        assertThat(read(URL, KEY).catalogues().get(0).summary()).doesNotContain("search");
        assertThat(read(URL, KEY, "TOOL_LISTING= Search").catalogues().get(0).summary())
                .contains("found by search");
        assertThatThrownBy(() -> read(URL, KEY, "DESK_TOOL_LISTING=serach"))
                .hasMessageContainingAll("DESK_TOOL_LISTING", "all", "search");
    }

    private static List<String> tools(String... settings) {
        String[] all = Stream.concat(Stream.of(URL, KEY), Stream.of(settings)).toArray(String[]::new);
        return read(all).catalogues().get(0).tools().stream().map(Tool::name).toList();
    }
}
