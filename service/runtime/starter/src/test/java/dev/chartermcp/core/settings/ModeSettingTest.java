package dev.chartermcp.core.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chartermcp.testing.TestServer;
import dev.chartermcp.testing.TestSettings;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The ledger's mode is chosen by {@code LEDGER_EDITION}, and the desk's by {@code PLATFORM_MODE}. */
class ModeSettingTest {
    @Test
    void eachCatalogueFollowsItsOwnSetting() throws IOException {
        try (var server =
                new TestServer("LEDGER_URL={backend}", "LEDGER_TOKEN=ledger-token", "PLATFORM_MODE=managed")) {
            assertThat(ledgersTools(server)).containsExactly("book_entry");

            server.restart("LEDGER_EDITION=audited");
            assertThat(ledgersTools(server)).containsExactlyInAnyOrder("book_entry", "get_trail");
            assertThat(server.client().as("dsk_acme").toolNames())
                    .contains("get_agent")
                    .doesNotContain("list_models");

            server.restart("LEDGER_PLATFORM_MODE=basic");
            assertThat(ledgersTools(server)).containsExactly("book_entry");
        }
    }

    @Test
    void aModeThatItLacksIsReportedUnderThatName() {
        assertThatThrownBy(() ->
                        TestSettings.read("LEDGER_URL=http://127.0.0.1:1", "LEDGER_TOKEN=t", "LEDGER_EDITION=gold"))
                .hasMessageContainingAll("LEDGER_EDITION", "basic", "audited");
    }

    private static List<String> ledgersTools(TestServer server) {
        return server.client().at("/mcp/ledger").as("ledger-token").toolNames();
    }
}
