package dev.chartermcp.boot.connect;

import dev.chartermcp.common.Json;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.util.DefaultIndenter;
import tools.jackson.core.util.DefaultPrettyPrinter;
import tools.jackson.core.util.Separators;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** The configuration that each client takes. No two of them spell it alike. */
public final class ClientSetups {
    private static final String AUTHORIZATION = "Authorization";
    private static final String CLAUDE_DESKTOP = "Claude Desktop";
    private static final Pattern BARE_IN_TOML = Pattern.compile("[\\w-]+");
    private static final Pattern BARE_IN_A_SHELL = Pattern.compile("[\\w./:-]+");

    /** Between double quotes, these mean the same to sh, PowerShell and cmd. */
    private static final Pattern PLAIN_IN_ANY_SHELL = Pattern.compile("[\\w ./:<>\\[\\]~=+-]*");

    private ClientSetups() {}

    /** One for each client. {@code stdio} names the server's files, so it is absent for any but the local user. */
    public static List<ClientSetup> of(HttpServerEntry server, @Nullable StdioCommand stdio) {
        return List.of(
                new ClientSetup(
                        "Claude Code",
                        server.key() == null
                                ? "Run this, then /mcp in Claude Code to sign in."
                                : "Run this in a terminal.",
                        claudeCodeCommand(server)),
                stdio == null ? claudeDesktopElsewhere(server) : claudeDesktop(server.name(), stdio),
                new ClientSetup(
                        "Cursor",
                        "Add this to ~/.cursor/mcp.json, or to a project's .cursor/mcp.json.",
                        file("mcpServers", server.name(), reaching(server, "url", Json.object()))),
                new ClientSetup(
                        "VS Code",
                        "Add this to the file that the command “MCP: Open User Configuration” opens, or to a project's .vscode/mcp.json.",
                        file("servers", server.name(), typed(server))),
                new ClientSetup(
                        "Gemini CLI",
                        "Add this to ~/.gemini/settings.json, or to a project's .gemini/settings.json.",
                        file("mcpServers", server.name(), reaching(server, "httpUrl", Json.object()))),
                new ClientSetup(
                        "Codex",
                        "Add this to ~/.codex/config.toml"
                                + (server.key() == null
                                        ? ", then run: codex mcp login " + inShell(server.name())
                                        : "."),
                        codex(server)));
    }

    /** Claude Code's {@code .mcp.json}, for several servers at once. */
    public static String mcpJson(List<HttpServerEntry> servers) {
        ObjectNode entries = Json.object();
        servers.forEach(server -> entries.set(server.name(), typed(server)));
        return pretty(Json.object().set("mcpServers", entries));
    }

    /** {@code --header} takes any number of values, so it comes last. */
    private static String claudeCodeCommand(HttpServerEntry server) {
        return "claude mcp add --transport http %s %s".formatted(inShell(server.name()), inShell(server.url()))
                + (server.key() == null ? "" : " --header " + inShell(AUTHORIZATION + ": " + bearer(server)));
    }

    private static ClientSetup claudeDesktop(String name, StdioCommand stdio) {
        return new ClientSetup(
                CLAUDE_DESKTOP,
                "It starts a server of its own, over stdio. Open Settings, Developer, Edit Config, add this to"
                        + " claude_desktop_config.json, and restart it."
                        + (stdio.hasBlanks() ? " Fill in each <…> yourself: secrets are never shown here." : ""),
                file("mcpServers", name, Json.MAPPER.valueToTree(stdio)));
    }

    private static ClientSetup claudeDesktopElsewhere(HttpServerEntry server) {
        return new ClientSetup(
                CLAUDE_DESKTOP,
                "Its configuration file takes no URL, only a command that it runs over stdio. "
                        + (server.key() == null && server.url().startsWith("https:")
                                ? "If this address is public, add it under Settings, Connectors, Add custom connector."
                                : "On the machine that runs this server, the console shows that command."),
                null);
    }

    private static String codex(HttpServerEntry server) {
        String name = BARE_IN_TOML.matcher(server.name()).matches() ? server.name() : inToml(server.name());
        return "[mcp_servers.%s]\nurl = %s".formatted(name, inToml(server.url()))
                + (server.key() == null
                        ? ""
                        : "\nhttp_headers = { %s = %s }".formatted(AUTHORIZATION, inToml(bearer(server))));
    }

    private static ObjectNode typed(HttpServerEntry server) {
        return reaching(server, "url", Json.object().put("type", "http"));
    }

    private static ObjectNode reaching(HttpServerEntry server, String urlField, ObjectNode entry) {
        entry.put(urlField, server.url());
        if (server.key() != null) {
            entry.putObject("headers").put(AUTHORIZATION, bearer(server));
        }
        return entry;
    }

    private static String bearer(HttpServerEntry server) {
        return "Bearer " + server.key();
    }

    private static String file(String section, String name, ObjectNode entry) {
        return pretty(Json.object().set(section, Json.object().set(name, entry)));
    }

    /** As people write it: no space before a colon, and each item of a list on a line. */
    private static String pretty(ObjectNode json) {
        var printer = new DefaultPrettyPrinter(
                Separators.createDefaultInstance().withObjectNameValueSpacing(Separators.Spacing.AFTER));
        printer.indentArraysWith(DefaultIndenter.SYSTEM_LINEFEED_INSTANCE);
        return Json.MAPPER.writer().with(printer).writeValueAsString(json);
    }

    /** A JSON string is one in TOML too, but for the one control character that JSON leaves as it is. */
    private static String inToml(String text) {
        return StringNode.valueOf(text).toString().replace("\u007f", "\\u007F");
    }

    private static String inShell(String word) {
        if (BARE_IN_A_SHELL.matcher(word).matches()) {
            return word;
        }
        return PLAIN_IN_ANY_SHELL.matcher(word).matches() ? '"' + word + '"' : "'" + word.replace("'", "'\\''") + "'";
    }
}
