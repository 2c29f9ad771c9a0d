package dev.chartermcp.boot.standalone;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.core.settings.Secret;
import dev.chartermcp.core.settings.Settings;
import dev.chartermcp.spi.contract.BackendContract;
import dev.chartermcp.spi.contract.Catalogue;
import dev.chartermcp.testing.TestServer;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StartupMessageTest {

    @ParameterizedTest
    @CsvSource({"'', full", "Managed, managed"})
    void startUpNamesThePlatformModeOfACatalogueThatHasModes(String setting, String mode) {
        Settings settings = new Launch(TestServer.Application.class, Map.of("PLATFORM_MODE", setting), Map.of())
                .settings(Set.of("desk", "notes"));

        assertThat(new StartupMessage(settings, 3002, null, true)
                        .text()
                        .lines()
                        .filter(line -> line.contains("platform mode")))
                .singleElement()
                .asString()
                .contains("Desk", "platform mode " + mode);
    }

    @ParameterizedTest
    @CsvSource({"default, true", "all, false"})
    void startUpNamesTheToolsetsThatAreOff(String enabled, boolean named) {
        Settings settings = new Launch(TestServer.Application.class, Map.of("TOOLS_ENABLED", enabled), Map.of())
                .settings(Set.of("desk"));

        assertThat(new StartupMessage(settings, 3002, null, true).text().matches("(?s).*Toolsets that are off: \\w+.*"))
                .isEqualTo(named);
    }

    @ParameterizedTest
    @CsvSource({"false, chl_key", "true, dev-api-key"})
    void aRealBackendsConfigurationHasAKeyThatWorks(String allowDevKey, String key) {
        BackendContract desk = Catalogue.load("desk").backend();
        Map<String, String> variables = Map.of(
                desk.urlSetting(),
                "http://127.0.0.1:1",
                desk.credentialSetting(),
                "the-backends-own",
                "ALLOW_DEV_KEY",
                allowDevKey);
        Settings settings = new Launch(TestServer.Application.class, variables, Map.of()).settings(Set.of());

        assertThat(new StartupMessage(settings, 3002, new Secret("chl_key"), true).text())
                .contains("Bearer " + key, "http://localhost:3002/_console#key=chl_key")
                .doesNotContain("the-backends-own");
    }
}
