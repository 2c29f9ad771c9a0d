package dev.chartermcp.boot.standalone;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.common.Variables;
import dev.chartermcp.core.settings.Settings;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StartupMessageTest {

    @ParameterizedTest
    @CsvSource({"'', license", "SaaS, saas"})
    void startUpNamesThePlatformModeOfACatalogueThatHasModes(String setting, String mode) {
        Settings settings =
                Settings.read(new Variables(Map.of("PLATFORM_MODE", setting)), Set.of("ignitionrag", "miadi"));

        assertThat(StartupMessage.of(settings, 3002).lines().filter(line -> line.contains("platform mode")))
                .singleElement()
                .asString()
                .contains("IgnitionRAG", "platform mode " + mode);
    }
}
