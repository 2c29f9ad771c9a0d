package dev.chartermcp.test;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.core.settings.Settings;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;

/** The POM's variables and application.yaml ask for all that a test must not do. */
@CharterTest
class IsolationTest {
    @Autowired
    ToolTester tools;

    @Autowired
    ScriptedBackend backend;

    @Test
    void nothingLeadsOutside(@Autowired Settings settings) {
        assertThat(settings.store().redisUrl()).isNull();
        assertThat(settings.store().dataDir()).startsWith(Path.of(System.getProperty("java.io.tmpdir")));
        assertThat(settings.oauth().provider()).isNull();
        assertThat(settings.production()).isFalse();
        assertThat(settings.catalogues())
                .allSatisfy(one -> assertThat(one.remote().url()).hasToString(backend.urlOf(one.name())));
    }

    @Test
    void theApplicationChoosesTheToolsAndTheMachineDoesNot() {
        assertThat(tools.toolNames()).contains("create_agent").doesNotContain("list_models");
    }

    @Test
    void noLimitIsReached() {
        backend.on("summarizeText").reply("{}");

        for (int call = 0; call < 110; call++) {
            tools.catalogue("notes").call("summarize_text", Map.of("text", "x")).result();
        }

        assertThat(backend.requests()).hasSize(110);
    }
}
