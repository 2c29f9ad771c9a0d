package dev.chartermcp.embedded.ignitionrag.connectors;

import dev.chartermcp.api.ignitionrag.model.ConnectorRows;
import dev.chartermcp.api.ignitionrag.model.ConnectorTable;
import dev.chartermcp.common.Json;
import dev.chartermcp.embedded.ApiException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.sqlite.ProgressHandler;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteConnection;
import org.sqlite.SQLiteErrorCode;
import org.sqlite.SQLiteLimits;
import tools.jackson.databind.JsonNode;

/** A SQLite file on which anyone's SELECT can be run: it cannot write, reach another file, or run or grow unbounded. */
record ReadOnlySqlite(Path file, Duration timeLimit) {
    private static final int MAX_QUERY_BYTES = 20_000;
    private static final int MAX_VALUE_BYTES = 1_000_000;
    private static final int MAX_RESULT_CHARACTERS = 4_000_000;
    private static final int STEPS_BETWEEN_CHECKS = 100;
    private static final Pattern FINAL_SEMICOLON = Pattern.compile(";\\s*+(--[^\\n']*+\\s*+)?$");

    ConnectorRows select(String sql, int limit) {
        try (Connection connection = open()) {
            // Only a single SELECT compiles both inside brackets and alone, so SQLite's own parser is the check.
            connection
                    .prepareStatement(
                            "SELECT 1 FROM (" + FINAL_SEMICOLON.matcher(sql).replaceFirst("") + "\n)")
                    .close();
            try (PreparedStatement statement = connection.prepareStatement(sql);
                    ResultSet results = statement.executeQuery()) {
                return rows(results, limit);
            }
        } catch (SQLException refused) {
            throw explain(refused);
        }
    }

    List<ConnectorTable> tables() {
        String sql = """
                SELECT t.name, json_group_array(c.name ORDER BY c.cid) FROM sqlite_schema t, pragma_table_info(t.name) c
                WHERE t.type IN ('table', 'view') AND t.name NOT GLOB 'sqlite_*' GROUP BY t.name""";
        return select(sql, Integer.MAX_VALUE).getRows().stream()
                .map(row -> new ConnectorTable()
                        .name(row.get(0).asString())
                        .columns(List.of(Json.MAPPER.readValue(row.get(1).asString(), String[].class))))
                .toList();
    }

    private Connection open() {
        SQLiteConfig config = new SQLiteConfig();
        config.setReadOnly(true);
        long deadline = System.nanoTime() + timeLimit.toNanos();
        try {
            SQLiteConnection connection = (SQLiteConnection) config.createConnection("jdbc:sqlite:" + file.toUri());
            connection.setLimit(SQLiteLimits.SQLITE_LIMIT_ATTACHED, 0);
            connection.setLimit(SQLiteLimits.SQLITE_LIMIT_SQL_LENGTH, MAX_QUERY_BYTES);
            connection.setLimit(SQLiteLimits.SQLITE_LIMIT_LENGTH, MAX_VALUE_BYTES);
            ProgressHandler.setHandler(connection, STEPS_BETWEEN_CHECKS, new ProgressHandler() {
                @Override
                protected int progress() {
                    return System.nanoTime() - deadline > 0 ? 1 : 0;
                }
            });
            return connection;
        } catch (SQLException unopened) {
            throw unavailable();
        }
    }

    private static ConnectorRows rows(ResultSet results, int limit) throws SQLException {
        List<String> columns = new ArrayList<>();
        for (int column = 1; column <= results.getMetaData().getColumnCount(); column++) {
            columns.add(results.getMetaData().getColumnLabel(column));
        }
        List<List<JsonNode>> rows = new ArrayList<>();
        ConnectorRows answer = new ConnectorRows().columns(columns);
        long characters = 0;
        while (results.next()) {
            if (rows.size() == limit) {
                return answer.rows(rows).hasMore(true);
            }
            List<JsonNode> row = new ArrayList<>();
            for (int column = 1; column <= columns.size(); column++) {
                JsonNode value = Json.array().addPOJO(results.getObject(column)).get(0);
                characters += value.toString().length();
                if (characters > MAX_RESULT_CHARACTERS) {
                    throw tooLarge();
                }
                row.add(Json.MAPPER.readTree(value.toString()));
            }
            rows.add(row);
        }
        return answer.rows(rows).hasMore(false);
    }

    private ApiException explain(SQLException failure) {
        return switch (SQLiteErrorCode.getErrorCode(failure.getErrorCode())) {
            case SQLITE_INTERRUPT ->
                new ApiException(
                        400,
                        "QUERY_TIMEOUT",
                        "The query was stopped after %d ms. Narrow it.".formatted(timeLimit.toMillis()));
            case SQLITE_TOOBIG -> tooLarge();
            case SQLITE_NOTADB, SQLITE_CORRUPT, SQLITE_BUSY, SQLITE_CANTOPEN -> unavailable();
            default ->
                new ApiException(
                        400,
                        "INVALID_QUERY",
                        "The query must be one valid SELECT statement; connectors are read-only. SQLite says: "
                                + String.valueOf(failure.getMessage()).replaceFirst("(?s)^[^(]*\\((.*)\\)$", "$1"));
        };
    }

    private static ApiException tooLarge() {
        return new ApiException(
                400, "QUERY_TOO_LARGE", "A query may be 20 kB long, a value 1 MB and a result 4 MB. Ask for less.");
    }

    private static ApiException unavailable() {
        return new ApiException(
                400, "CONNECTOR_UNAVAILABLE", "The connector's file is missing, locked or not a SQLite database.");
    }
}
