package dev.chartermcp.storage;

import com.zaxxer.hikari.HikariDataSource;
import dev.chartermcp.common.InvalidSettingsException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.FlywayException;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteDataSource;

/** One SQLite file, migrated and ready. Every method blocks, so none belongs on an event loop. */
public final class Database implements AutoCloseable {
    private static final int BUSY_TIMEOUT_MILLIS = 20_000;
    private static final int CONNECTIONS = 8;

    private final HikariDataSource pool = new HikariDataSource();
    private final JdbcClient jdbc = JdbcClient.create(pool);
    private final TransactionTemplate transactions = new TransactionTemplate(new DataSourceTransactionManager(pool));

    private Database(DataSource file) {
        pool.setDataSource(file);
        pool.setMinimumIdle(1);
        pool.setMaximumPoolSize(CONNECTIONS);
    }

    /**
     * Opens {@code file}, creating it if need be. Any number of processes may do so at once.
     *
     * @param migrations a folder of Flyway scripts on the class path, such as {@code db/server}
     */
    public static Database open(Path file, String migrations) {
        try {
            DataSource source = dataSource(PrivateFiles.touch(file));
            migrate(source, file.resolveSibling(file.getFileName() + ".lock"), migrations);
            return new Database(source);
        } catch (IOException | FlywayException e) {
            var refusal = new InvalidSettingsException(
                    List.of("The database %s cannot be opened (%s). Check DATA_DIR.".formatted(file, e.getMessage())));
            refusal.initCause(e);
            throw refusal;
        }
    }

    public JdbcClient jdbc() {
        return jdbc;
    }

    /**
     * Runs {@code work} all or nothing, while no other thread or process writes. A transaction inside another joins it.
     */
    public <T extends @Nullable Object> T transaction(Supplier<T> work) {
        return transactions.execute(status -> work.get());
    }

    /** A {@link #transaction} with no result. */
    public void atomically(Runnable work) {
        transactions.executeWithoutResult(status -> work.run());
    }

    @Override
    public void close() {
        pool.close();
    }

    private static DataSource dataSource(Path file) {
        SQLiteConfig config = new SQLiteConfig();
        config.setJournalMode(SQLiteConfig.JournalMode.WAL);
        config.setSynchronous(SQLiteConfig.SynchronousMode.FULL);
        config.setBusyTimeout(BUSY_TIMEOUT_MILLIS);
        config.enforceForeignKeys(true);
        // A deferred transaction that reads and then writes fails at once, without waiting, if another wrote between.
        config.setTransactionMode(SQLiteConfig.TransactionMode.IMMEDIATE);
        SQLiteDataSource source = new SQLiteDataSource(config);
        source.setUrl("jdbc:sqlite:" + file.toUri());
        return source;
    }

    /** Flyway has no lock of its own on SQLite. The file lock holds off other processes, the monitor other threads. */
    private static synchronized void migrate(DataSource source, Path lockFile, String migrations) throws IOException {
        try (FileChannel channel = FileChannel.open(PrivateFiles.touch(lockFile), StandardOpenOption.WRITE)) {
            channel.lock();
            Flyway.configure(Database.class.getClassLoader())
                    .dataSource(source)
                    .locations("classpath:" + migrations)
                    .failOnMissingLocations(true)
                    // Each subject numbers its scripts in a range of its own.
                    .outOfOrder(true)
                    .load()
                    .migrate();
        }
    }
}
