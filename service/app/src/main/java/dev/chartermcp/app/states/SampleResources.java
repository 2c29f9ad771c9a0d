package dev.chartermcp.app.states;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;

/** What an operator would configure, and no API can create: a suggested MCP server and a data connector. */
final class SampleResources {

    static final String CONNECTOR_ID = "shop";
    static final String QUERY = "SELECT name FROM suppliers";

    private SampleResources() {}

    /** The resources file. */
    static Path writeInto(Path folder) throws IOException {
        try (var database = DriverManager.getConnection("jdbc:sqlite:" + folder.resolve("shop.db"));
                var statement = database.createStatement()) {
            statement.executeUpdate("CREATE TABLE suppliers AS SELECT 'Acme' AS name");
        } catch (SQLException failure) {
            throw new IOException(failure);
        }
        return Files.writeString(folder.resolve("resources.json"), """
                {"mcpCatalog": [{"id": "tickets", "name": "Tickets", "url": "https://tickets.example/mcp"}],
                 "dataConnectors": [{"id": "%s", "path": "shop.db"}]}""".formatted(CONNECTOR_ID));
    }
}
