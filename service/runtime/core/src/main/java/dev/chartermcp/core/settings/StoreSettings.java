package dev.chartermcp.core.settings;

import dev.chartermcp.common.Variables;
import java.nio.file.Path;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Where the server's own records are kept: in Redis if there is one, and otherwise under {@code dataDir}. */
public record StoreSettings(Path dataDir, @Nullable Secret redisUrl) {
    public static final Set<String> VARIABLES = Set.of("DATA_DIR", "REDIS_URL");

    public static StoreSettings read(SettingsReader reader) {
        Secret url = reader.properties().redisUrl();
        if (url != null && RedisAddress.parse(url.value()).isEmpty()) {
            reader.problem(reader.nameOf("charter.redis-url")
                    + " must be like redis://:password@host:6379/0, or rediss:// for TLS, or"
                    + " redis-sentinel://:password@host1:26379,host2:26379/0?sentinelMasterId=name."
                    + " Percent-encode any special character in the password.");
        }
        return new StoreSettings(Variables.pathOf(reader.properties().dataDir()), url);
    }
}
