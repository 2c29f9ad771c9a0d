package dev.chartermcp.core.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chartermcp.testing.TestSettings;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class UnservedCatalogueTest {
    private static final String DESK = "DESK_ADDRESS=http://127.0.0.1:1 DESK_SERVICE_KEY=key ";
    private static final String NOTES = "NOTES_URL=http://127.0.0.1:1 NOTES_TOKEN=token ";

    @ParameterizedTest
    @ValueSource(strings = {"PLATFORM_MODE=x", "DESK_TOOLS_ENABLED=x", "DESK_TOOLS_DISABLED=x"})
    void aBadSettingStopsTheStartOnlyIfItsCatalogueIsServed(String bad) {
        assertThat(read(NOTES + bad).catalogues()).map(CatalogueSettings::name).containsExactly("notes");
        assertThatThrownBy(() -> read(DESK + NOTES + bad)).hasMessageContaining(bad.split("=", 2)[0]);
    }

    @ParameterizedTest
    @ValueSource(strings = {DESK + "PLATFORM_MODE=x", DESK + "DESK_TOOLS_ENABLED=x", "DESK_ADDRESS=x"})
    void overStdioOnlyTheChosenCatalogueIsServed(String bad) {
        String stdio = NOTES + "MCP_TRANSPORT=stdio NOTES_USER_ID=ann DESK_API_KEY=dsk_key " + bad;

        assertThat(read(stdio + " CATALOGUE=notes").catalogues())
                .map(CatalogueSettings::name)
                .containsExactly("notes");
        assertThatThrownBy(() -> read(stdio)).hasMessageMatching("(?s).*(PLATFORM_MODE|TOOLS_ENABLED|DESK_ADDRESS).*");
    }

    @Test
    void checkConfigNamesTheModeOfACatalogueThatHasModes() {
        assertThat(read(DESK + NOTES + "PLATFORM_MODE=managed").summary())
                .containsPattern("desk \\(\\d+ tools, platform mode managed\\), notes \\(\\d+ tools\\)");
    }

    @Test
    void aCataloguesOwnModeReplacesOneThatIsMeantForAnother() {
        assertThat(read(DESK + "PLATFORM_MODE=pro DESK_PLATFORM_MODE=managed").catalogues())
                .map(CatalogueSettings::mode)
                .containsExactly("managed");
        assertThatThrownBy(() -> read(DESK + "DESK_PLATFORM_MODE=pro")).hasMessageContaining("DESK_PLATFORM_MODE");
    }

    private static Settings read(String settings) {
        return TestSettings.read(settings.split(" ", -1));
    }
}
