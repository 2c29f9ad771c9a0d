package dev.chartermcp.core.settings;

import dev.chartermcp.core.store.RedisStore;
import dev.chartermcp.core.store.SqliteStore;
import dev.chartermcp.core.store.Store;
import dev.chartermcp.core.store.Redis;
import dev.chartermcp.common.Variables;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Where the server's own records are kept: in Redis if there is one, and otherwise under {@code dataDir}. */
public record StoreSettings(Path dataDir, @Nullable Secret redisUrl) {

    public static StoreSettings read(Variables variables) {
        Optional<String> url = variables.text("REDIS_URL");
        if (url.isPresent() && RedisAddress.parse(url.get()).isEmpty()) {
            variables.problem("REDIS_URL must be like redis://:password@host:6379/0, or rediss:// for TLS, or"
                    + " redis-sentinel://:password@host1:26379,host2:26379/0?sentinelMasterId=name."
                    + " Percent-encode any special character in the password.");
        }
        return new StoreSettings(variables.dataDir(), url.map(Secret::new).orElse(null));
    }

    public Store open(Clock clock) {
        return redisUrl == null ? new SqliteStore(dataDir, clock) : new RedisStore(new Redis(redisUrl.value()), clock);
    }
}
