package dev.chartermcp.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.common.Environment;
import dev.chartermcp.server.settings.Settings;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WelcomeTest {

    @ParameterizedTest
    @CsvSource({"'', license", "SaaS, saas"})
    void startUpNamesThePlatformModeOfACatalogueThatHasModes(String setting, String mode) {
        Settings settings =
                Settings.read(new Environment(Map.of("PLATFORM_MODE", setting)), Set.of("ignitionrag", "miadi"));

        assertThat(Welcome.of(settings, 3002).lines().filter(line -> line.contains("platform mode")))
                .singleElement()
                .asString()
                .contains("IgnitionRAG", "platform mode " + mode);
    }
}
