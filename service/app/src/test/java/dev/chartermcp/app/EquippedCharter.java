package dev.chartermcp.app;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import dev.chartermcp.embedded.llm.ScriptedLlm;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;

/** Charter with every toolset on and what the tools need around it: a model, a web page and a database, all on loopback. */
final class EquippedCharter {
    static final String ANSWER = "The notice period is three months.";
    static final String CONNECTOR_ID = "suppliers";
    static final ScriptedLlm MODEL = model();
    static final String PAGE = page();

    private static final String RESEARCH_PLAN = "{\"tasks\": [\"What is the notice period?\"]}";
    private static final Map<String, TestCharter> BY_MODE = new HashMap<>();

    private EquippedCharter() {}

    /** Kept for the whole run. Tests keep apart by using tenants of their own. */
    static synchronized TestCharter in(String mode) {
        return BY_MODE.computeIfAbsent(mode, EquippedCharter::start);
    }

    private static TestCharter start(String mode) {
        Map<String, String> settings = new HashMap<>(MODEL.settings());
        settings.put("PLATFORM_MODE", mode);
        settings.put("TOOLS_ENABLED", "default,extras,connectors,background");
        settings.put("OUTBOUND_ALLOWED_HOSTS", "127.0.0.1");
        settings.put("RESOURCES_FILE", resources().toString());
        return new TestCharter(settings);
    }

    private static ScriptedLlm model() {
        ScriptedLlm model = ScriptedLlm.start();
        model.otherwise(
                request -> ScriptedLlm.Reply.text(request.text().contains("\"tasks\"") ? RESEARCH_PLAN : ANSWER));
        return model;
    }

    private static String page() {
        try {
            HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
            server.createContext("/", exchange -> {
                try (exchange) {
                    exchange.getResponseHeaders().set("Content-Type", "text/html");
                    exchange.sendResponseHeaders(200, 0);
                    exchange.getResponseBody().write("<p>Invoices are due in thirty days.</p>".getBytes(UTF_8));
                }
            });
            server.start();
            return "http://127.0.0.1:" + server.getAddress().getPort() + "/";
        } catch (IOException failure) {
            throw new IllegalStateException(failure);
        }
    }

    private static Path resources() {
        try {
            Path folder = Files.createTempDirectory(Path.of("target"), "resources");
            try (var connection = DriverManager.getConnection("jdbc:sqlite:" + folder.resolve("suppliers.db"));
                    var statement = connection.createStatement()) {
                statement.executeUpdate("CREATE TABLE suppliers (name TEXT); INSERT INTO suppliers VALUES ('Acme');");
            }
            return Files.writeString(folder.resolve("resources.json"), """
                    {"mcpCatalog": [{"id": "tickets", "name": "Tickets", "url": "%s"}],
                     "dataConnectors": [{"id": "%s", "path": "suppliers.db"}]}""".formatted(PAGE, CONNECTOR_ID));
        } catch (IOException | SQLException failure) {
            throw new IllegalStateException(failure);
        }
    }
}
