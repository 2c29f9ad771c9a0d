package dev.chartermcp.boot.connect;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.common.Json;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ClientSetupsTest {
    private static final HttpServerEntry PETS = new HttpServerEntry("pets", "http://localhost:3002/mcp/pets", "k");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Cursor     | {"mcpServers":{"pets":{"url":"http://localhost:3002/mcp/pets","headers":{"Authorization":"Bearer k"}}}}
            VS Code    | {"servers":{"pets":{"type":"http","url":"http://localhost:3002/mcp/pets","headers":{"Authorization":"Bearer k"}}}}
            Gemini CLI | {"mcpServers":{"pets":{"httpUrl":"http://localhost:3002/mcp/pets","headers":{"Authorization":"Bearer k"}}}}
            """)
    void eachJsonFileIsSpeltAsItsClientDocumentsIt(String client, String expected) {
        assertThat(Json.MAPPER.readTree(textFor(client, PETS))).isEqualTo(Json.MAPPER.readTree(expected));
    }

    @Test
    void codexTakesTomlInWhichOddTextsAreQuoted() {
        assertThat(textFor("Codex", PETS)).isEqualTo("""
                [mcp_servers.pets]
                url = "http://localhost:3002/mcp/pets"
                http_headers = { Authorization = "Bearer k" }""");
        assertThat(textFor("Codex", new HttpServerEntry("a.b", "u", "\"\\\n\u007f")))
                .startsWith("[mcp_servers.\"a.b\"]")
                .endsWith("\"Bearer \\\"\\\\\\n\\u007F\" }");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"plain", HttpServerEntry.YOUR_KEY, "http://[::1]:1/mcp", "it's \"$HOME\" `echo x` \\ ; * !"})
    @DisabledOnOs(OS.WINDOWS)
    void aShellGivesClaudeCodeEachWordAsItIs(String word) throws IOException {
        String command = textFor("Claude Code", new HttpServerEntry("pets", word, word));

        Process shell = new ProcessBuilder("sh", "-c", "claude() { printf '%s\\n' \"$@\"; }; " + command).start();

        assertThat(new String(shell.getInputStream().readAllBytes(), UTF_8).lines())
                .containsExactly(
                        "mcp", "add", "--transport", "http", "pets", word, "--header", "Authorization: Bearer " + word);
    }

    @Test
    void aClientThatSignsInIsGivenNoHeader() {
        assertThat(ClientSetups.of(new HttpServerEntry("pets", "https://mcp.example/mcp", null), null))
                .hasSize(6)
                .noneMatch(setup -> setup.toString().contains("Authorization"));
    }

    private static String textFor(String client, HttpServerEntry server) {
        return ClientSetups.of(server, null).stream()
                .filter(setup -> setup.client().equals(client))
                .findFirst()
                .orElseThrow()
                .text();
    }
}
