package dev.chartermcp.codegen.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chartermcp.codegen.Workspace;
import dev.chartermcp.codegen.diagnostics.MisuseException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ServerSettingsTest {
    @TempDir
    Path root;

    @Test
    void theRepositorysOwnAreReservedThereAndNowhereElse() {
        Path contracts = Path.of(System.getProperty("charter.contracts"));
        assertThat(ServerSettings.around(contracts).names()).contains("LLM_API_KEY", "REDIS_URL");
        assertThat(ServerSettings.around(contracts.resolve("miadi")).names()).contains("LLM_API_KEY");
        assertThat(ServerSettings.around(root).names()).contains("REDIS_URL").doesNotContain("LLM_API_KEY");
    }

    @Test
    void aSectionOfTheSameTitleIsContinued() {
        new Workspace(root).write("own.yaml", "sections: {State: [[LOAN_DAYS, 7, How long.]]}");
        assertThat(ServerSettings.RUNTIME
                        .and(root.resolve("own.yaml"))
                        .sections()
                        .get("State"))
                .extracting(ServerSettings.Setting::name)
                .startsWith("DATA_DIR")
                .endsWith("LOAN_DAYS");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "sections: [",
                "other: 1",
                "sections: {A: text}",
                "sections: {A: [[NAME]]}",
                "sections: {A: [[NAME, {}, b]]}"
            })
    void aMalformedFileIsRefusedWithItsPlace(String text) {
        new Workspace(root).write("own.yaml", text);
        assertThatThrownBy(() -> ServerSettings.RUNTIME.and(root.resolve("own.yaml")))
                .isInstanceOf(MisuseException.class)
                .hasMessageContaining("own.yaml:1:");
    }
}
