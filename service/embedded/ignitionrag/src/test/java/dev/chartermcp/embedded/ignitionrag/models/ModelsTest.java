package dev.chartermcp.embedded.ignitionrag.models;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chartermcp.common.InvalidSettingsException;
import dev.chartermcp.embedded.ignitionrag.Reply;
import dev.chartermcp.embedded.ignitionrag.TenantClient;
import dev.chartermcp.embedded.ignitionrag.TestBackend;
import dev.chartermcp.embedded.llm.Prompt;
import dev.chartermcp.embedded.llm.ScriptedLlm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ModelsTest {
    private static final Prompt HELLO = Prompt.of("Hello");

    private final TenantClient client = Equipped.newTenant();
    private final Models models = Equipped.BACKEND.bean(Models.class);

    @Test
    void listsTheSettingsAndTheFileWithoutKeys() {
        Reply reply = client.get("/llm-configs");

        assertThat(reply.ok().findValuesAsString("id")).containsExactly("default", "spare");
        assertThat(reply.ok().findValuesAsString("isDefault")).containsExactly("true", "false");
        assertThat(reply.text()).doesNotContain(ScriptedLlm.KEY, Equipped.SPARE_KEY);
        assertThat(client.get("/mcp-catalog").ok().findValuesAsString("id")).containsExactly("tickets");
        assertThat(TestBackend.shared().newTenant().get("/llm-configs").ok()).isEmpty();
    }

    @Test
    void aConfigChoosesTheEndpointAndItsKey() {
        Equipped.SPARE.say("Hi");

        assertThat(models.choose("spare", null, "larger").complete(HELLO).model())
                .isEqualTo("larger");
        assertThat(Equipped.SPARE.requests().get(0).authorization()).isEqualTo("Bearer " + Equipped.SPARE_KEY);
        assertThat(Equipped.MODEL.requests()).isEmpty();
    }

    @Test
    void theFallbackKeepsItsOwnModel() {
        Equipped.MODEL.fail(500, "{}");
        Equipped.SPARE.say("Hi");

        assertThat(models.choose(null, "spare", "larger").complete(HELLO).model())
                .isEqualTo("spare-model");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"llmConfig": []}                                                                      | Did you mean "llmConfigs"?
            {"llmConfigs": [                                                                       | not valid JSON, at line 1
            {"llmConfigs": [{"id": "a", "baseUrl": "http://127.0.0.1", "model": "m", "apiKeyEnv": "KEY"}]} | KEY, which is not set
            {"dataConnectors": [{"id": "a", "path": "x"}, {"id": "a", "path": "y"}]}               | the id "a" twice
            {"dataConnectors": [{"id": "a", "path": "gone.db"}]}                                   | gone.db, which is not a file
            """)
    void aMistakeInTheFileStopsTheStart(String contents, String words, @TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("resources.json"), "\uFEFF" + contents);

        assertThatThrownBy(() -> TestBackend.start(Map.of("RESOURCES_FILE", file.toString())))
                .isInstanceOf(InvalidSettingsException.class)
                .hasMessageContaining(words);
    }
}
