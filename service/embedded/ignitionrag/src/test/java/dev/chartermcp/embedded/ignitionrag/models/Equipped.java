package dev.chartermcp.embedded.ignitionrag.models;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import dev.chartermcp.embedded.Ids;
import dev.chartermcp.embedded.ignitionrag.TenantClient;
import dev.chartermcp.embedded.ignitionrag.TestBackend;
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

/** One backend, shared by tests, that has two scripted models, a web search, a catalogue and two data connectors. */
public final class Equipped {
    public static final ScriptedLlm MODEL = ScriptedLlm.start();
    public static final ScriptedLlm SPARE = ScriptedLlm.start();
    public static final String SPARE_KEY = "sk-spare-0123456789";
    public static final Path FOLDER = Path.of("target", "test-data", Ids.next("equipped"));
    public static final TestBackend BACKEND = start();

    private Equipped() {}

    /** A tenant with nothing yet. Both scripts are emptied. */
    public static TenantClient newTenant() {
        MODEL.reset();
        SPARE.reset();
        return BACKEND.newTenant();
    }

    /** A collection of two short documents. */
    public static String handbook(TenantClient client) {
        String id = client.newCollection();
        client.ingest(id, "lease.md", "The notice period is three months.").ok();
        client.ingest(id, "rules.md", "All bicycles are kept in the cellar.").ok();
        return id;
    }

    private static TestBackend start() {
        try {
            Files.createDirectories(FOLDER);
            try (var connection = DriverManager.getConnection("jdbc:sqlite:" + FOLDER.resolve("shop.db"));
                    var statement = connection.createStatement()) {
                statement.executeUpdate("""
                        CREATE TABLE items (name TEXT, price REAL, stock INTEGER);
                        INSERT INTO items VALUES ('thé', 2.5, 7), ('mug', 9, NULL), ('pot', 30, 1);""");
            }
            Files.writeString(FOLDER.resolve("resources.json"), """
                    {"llmConfigs": [{"id": "spare", "baseUrl": "%s", "model": "spare-model", "apiKeyEnv": "SPARE_KEY"}],
                     "mcpCatalog": [{"id": "tickets", "name": "Tickets", "url": "https://tickets.example/mcp"}],
                     "dataConnectors": [{"id": "shop", "path": "shop.db"},
                                        {"id": "private", "path": "shop.db", "organizationIds": ["org_owner"]}]}""".formatted(SPARE.url()));
            Map<String, String> settings = new HashMap<>(MODEL.settings());
            settings.put("SPARE_KEY", SPARE_KEY);
            settings.put("RESOURCES_FILE", FOLDER.resolve("resources.json").toString());
            settings.put("SEARXNG_URL", searchEngine());
            return TestBackend.start(settings);
        } catch (IOException | SQLException failure) {
            throw new IllegalStateException(failure);
        }
    }

    /** Finds two pages, the first of which quotes the query string, or none for "outage". One engine is down. */
    private static String searchEngine() throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/search", exchange -> {
            try (exchange) {
                exchange.sendResponseHeaders(200, 0);
                String query = exchange.getRequestURI().getRawQuery();
                String results = query.endsWith("outage") ? "" : """
                        {"title": "First", "url": "https://one.example", "content": "%s"},
                        {"title": "Second", "url": "https://two.example"}""".formatted(query);
                exchange.getResponseBody().write("""
                        {"results": [%s], "unresponsive_engines": [["brave", "CAPTCHA"]]}""".formatted(results).getBytes(UTF_8));
            }
        });
        server.start();
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }
}
