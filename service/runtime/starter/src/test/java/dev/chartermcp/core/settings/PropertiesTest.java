package dev.chartermcp.core.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chartermcp.boot.standalone.Launch;
import dev.chartermcp.common.InvalidSettingsException;
import dev.chartermcp.common.Json;
import dev.chartermcp.spi.contract.BackendApi;
import dev.chartermcp.spi.contract.Catalogue;
import dev.chartermcp.spi.contract.Tool;
import dev.chartermcp.testing.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.yaml.snakeyaml.Yaml;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class PropertiesTest {
    private static final Map<String, String> BACKEND =
            Map.of("NOTES_URL", "http://127.0.0.1:1", "NOTES_TOKEN", "token");

    @Test
    void aPropertyAndItsVariableMeanTheSame() {
        Settings byVariable = read(
                Map.of(
                        "RATE_LIMIT_WINDOW",
                        " \"2000\" ",
                        "TOOLS_DISABLED",
                        "save_note, ,take_reminders,",
                        "NODE_ENV",
                        "Production"),
                Map.of());
        Settings byProperty = read(
                Map.of(),
                Map.of(
                        "charter.rateLimit.window",
                        "2s",
                        "charter.tools.disabled[0]",
                        "save_note",
                        "charter.tools.disabled[1]",
                        "take_reminders",
                        "charter.environment",
                        "production",
                        "charter.public-url",
                        " "));

        assertThat(byProperty.catalogues().get(0).limits())
                .isEqualTo(byVariable.catalogues().get(0).limits());
        assertThat(List.of(byVariable, byProperty)).allSatisfy(settings -> {
            assertThat(settings.production()).isTrue();
            assertThat(settings.catalogues().get(0).limits().caller().window()).hasSeconds(2);
            assertThat(settings.catalogues().get(0).tools())
                    .extracting(Tool::name)
                    .containsExactly("summarize_text");
        });
    }

    @Test
    void aVariableBeatsAFileAndAnArgumentBeatsAVariable(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(
                folder.resolve("application.yaml"), "server.port: 7\ncharter.rate-limit: {max: 1, tool: 1, ai: 1}");
        Settings settings = read(
                Map.of(
                        "RATE_LIMIT_TOOL",
                        "2",
                        "RATE_LIMIT_AI",
                        "2",
                        "SERVER_PORT",
                        "tcp://10.0.0.1:80",
                        "CHARTER_PORT",
                        "tcp://10.0.0.2:80"),
                Map.of("spring.config.location", file.toString(), "charter.rate-limit.ai", "3"));

        LimitSettings limits = settings.catalogues().get(0).limits();
        assertThat(List.of(limits.caller(), limits.tool(), limits.ai()))
                .extracting(LimitSettings.Limit::requests)
                .containsExactly(1, 2, 3);
        assertThat(settings.standalone().port()).isEqualTo(7);
    }

    @Test
    void aVariableIsNeverReadAsAPlaceholder() {
        String secret = "${a:b}\\${c}-0123456789-0123456789-0123456789";
        assertThat(read(Map.of("JWT_SECRET", secret), Map.of()).oauth().secret().value())
                .isEqualTo(secret);
    }

    @Test
    void everyMistakeIsNamedAsItWasTyped() {
        assertThatThrownBy(() -> read(
                        Map.of(
                                "MCP_PORT",
                                "70000",
                                "BACKEND_TIMEOUT",
                                "soon",
                                "LOG_LEVEL",
                                "loud",
                                "RATE_LIMIT_MAX",
                                "99999999999",
                                "MESSAGE_MEMORY",
                                "1MB"),
                        Map.of(
                                "charter.jwt.secret",
                                "hunter2",
                                "charter.redis-url",
                                "${NO_SUCH_URL}",
                                "charter.catalogues.nots.url",
                                "http://127.0.0.1:1",
                                "charter.allow-dev-key",
                                "maybe")))
                .isInstanceOf(InvalidSettingsException.class)
                .hasMessageContainingAll(
                        "MCP_PORT is \"70000\"; it must be a whole number from 0 to 65535.",
                        "BACKEND_TIMEOUT is \"soon\"; it must be a whole number from 100 to 45000, in milliseconds.",
                        "LOG_LEVEL is \"loud\"; it must be one of debug, info, warn, error.",
                        "RATE_LIMIT_MAX is \"99999999999\"",
                        "MESSAGE_MEMORY is \"1MB\"; it must be a size of at least 8MB.",
                        "charter.jwt.secret must have at least 32 characters.",
                        "charter.redis-url has a placeholder that nothing sets.",
                        "charter.catalogues names \"nots\", which is no catalogue. Did you mean \"notes\"?",
                        "charter.allow-dev-key is \"maybe\"; it must be true or false.")
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void theManualListsExactlyTheVariablesThatAreRead() throws IOException {
        JsonNode manual = Json.MAPPER.valueToTree(new Yaml().load(Files.readString(Path.of("../settings.yaml"))));
        // Only a catalogue with several APIs has the setting that chooses one.
        Catalogue notes = Json.MAPPER.treeToValue(withAnApi(Catalogue.load("notes")), Catalogue.class);

        assertThat(Stream.concat(Setting.general().stream(), Setting.of(notes).stream())
                        .flatMap(setting -> setting.variables().stream())
                        .filter(name -> !name.matches("NOTES_(URL|TOKEN|AUTH_HEADER)"))
                        .map(name -> name.replace("NOTES_", "<NAME>_")))
                .containsExactlyInAnyOrderElementsOf(manual.path("sections")
                        .valueStream()
                        .flatMap(JsonNode::valueStream)
                        .map(row -> row.path(0).asString())
                        .toList());
    }

    @Test
    void editorsAreToldOfEveryProperty() throws IOException {
        List<String> described = new ArrayList<>();
        for (var file : Collections.list(
                getClass().getClassLoader().getResources("META-INF/spring-configuration-metadata.json"))) {
            Json.MAPPER
                    .readTree(file.openStream())
                    .path("properties")
                    .valueStream()
                    .filter(property -> property.has("description") && property.has("type"))
                    .forEach(property -> described.add(property.path("name").asString()));
        }
        assertThat(described)
                .contains("charter.catalogues")
                .containsAll(Setting.general().stream().map(Setting::property).toList());
    }

    private static Settings read(Map<String, String> variables, Map<String, ?> properties) {
        Map<String, String> all = new HashMap<>(BACKEND);
        all.putAll(variables);
        return new Launch(TestServer.Application.class, all, properties).settings(Set.of());
    }

    private static JsonNode withAnApi(Catalogue catalogue) {
        var api = new BackendApi("only", null, catalogue.backend(), Map.of(), List.of(), List.of());
        return Json.MAPPER.<ObjectNode>valueToTree(catalogue).set("apis", Json.MAPPER.valueToTree(List.of(api)));
    }
}
