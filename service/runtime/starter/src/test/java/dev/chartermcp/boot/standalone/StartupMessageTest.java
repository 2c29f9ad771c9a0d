package dev.chartermcp.boot.standalone;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.core.settings.Settings;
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

        assertThat(StartupMessage.of(settings, 3002).lines().filter(line -> line.contains("platform mode")))
                .singleElement()
                .asString()
                .contains("Desk", "platform mode " + mode);
    }
}
