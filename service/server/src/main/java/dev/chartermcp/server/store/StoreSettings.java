package dev.chartermcp.server.store;

import dev.chartermcp.common.Environment;
import java.nio.file.Path;
import java.time.Clock;

/** Where the server's own records are kept. */
public record StoreSettings(Path dataDir) {
    public static StoreSettings read(Environment environment) {
        return new StoreSettings(environment.dataDir());
    }

    public Store open(Clock clock) {
        return new SqliteStore(dataDir, clock);
    }
}
