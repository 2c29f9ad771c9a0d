package dev.chartermcp.core.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chartermcp.common.Variables;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class UnservedCatalogueTest {
    private static final String IGNITIONRAG = "BACKEND_URL=http://127.0.0.1:1 MCP_API_KEY=key ";
    private static final String MIADI = "EH_API_URL=http://127.0.0.1:1 EH_TOKEN=token ";

    @ParameterizedTest
    @ValueSource(strings = {"PLATFORM_MODE=x", "IGNITIONRAG_TOOLS_ENABLED=x", "IGNITIONRAG_TOOLS_DISABLED=x"})
    void aBadSettingStopsTheStartOnlyIfItsCatalogueIsServed(String bad) {
        assertThat(read(MIADI + bad).catalogues()).map(CatalogueSettings::name).containsExactly("miadi");
        assertThatThrownBy(() -> read(IGNITIONRAG + MIADI + bad)).hasMessageContaining(bad.split("=", 2)[0]);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {IGNITIONRAG + "PLATFORM_MODE=x", IGNITIONRAG + "IGNITIONRAG_TOOLS_ENABLED=x", "BACKEND_URL=x"})
    void overStdioOnlyTheChosenCatalogueIsServed(String bad) {
        String stdio = MIADI + "MCP_TRANSPORT=stdio MIADI_USER_ID=ann IGNITIONRAG_API_KEY=ign_key " + bad;

        assertThat(read(stdio + " CATALOGUE=miadi").catalogues())
                .map(CatalogueSettings::name)
                .containsExactly("miadi");
        assertThatThrownBy(() -> read(stdio)).hasMessageMatching("(?s).*(PLATFORM_MODE|TOOLS_ENABLED|BACKEND_URL).*");
    }

    @Test
    void checkConfigNamesTheModeOfACatalogueThatHasModes() {
        assertThat(read(IGNITIONRAG + MIADI + "PLATFORM_MODE=saas").summary())
                .containsPattern("ignitionrag \\(\\d+ tools, platform mode saas\\), miadi \\(\\d+ tools\\)");
    }

    @Test
    void aCataloguesOwnModeReplacesOneThatIsMeantForAnother() {
        assertThat(read(IGNITIONRAG + "PLATFORM_MODE=pro IGNITIONRAG_PLATFORM_MODE=saas")
                        .catalogues())
                .map(CatalogueSettings::mode)
                .containsExactly("saas");
        assertThatThrownBy(() -> read(IGNITIONRAG + "IGNITIONRAG_PLATFORM_MODE=pro"))
                .hasMessageContaining("IGNITIONRAG_PLATFORM_MODE");
    }

    private static Settings read(String settings) {
        Map<String, String> variables = Stream.of(settings.split(" ", -1))
                .map(setting -> setting.split("=", 2))
                .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]));
        return Settings.read(new Variables(variables), Set.of());
    }
}
