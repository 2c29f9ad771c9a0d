package dev.chartermcp.server.store;

import dev.chartermcp.common.Environment;
import dev.chartermcp.server.settings.Secret;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Where the server's own records are kept: in Redis if there is one, and otherwise under {@code dataDir}. */
public record StoreSettings(Path dataDir, @Nullable Secret redisUrl) {

    public static StoreSettings read(Environment environment) {
        Optional<String> url = environment.text("REDIS_URL");
        if (url.isPresent() && RedisAddress.parse(url.get()).isEmpty()) {
            environment.problem("REDIS_URL must be like redis://:password@host:6379/0, or rediss:// for TLS, or"
                    + " redis-sentinel://:password@host1:26379,host2:26379/0?sentinelMasterId=name."
                    + " Percent-encode any special character in the password.");
        }
        return new StoreSettings(environment.dataDir(), url.map(Secret::new).orElse(null));
    }

    public Store open(Clock clock) {
        return redisUrl == null ? new SqliteStore(dataDir, clock) : new RedisStore(new Redis(redisUrl.value()), clock);
    }
}
