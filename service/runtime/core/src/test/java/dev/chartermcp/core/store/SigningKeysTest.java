package dev.chartermcp.core.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.chartermcp.core.settings.Settings;
import dev.chartermcp.testing.TestRedis;
import dev.chartermcp.testing.TestSettings;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

class SigningKeysTest {
    private final Deque<AutoCloseable> opened = new ArrayDeque<>();

    @TempDir
    Path dataDir;

    @AfterEach
    void close() throws Exception {
        for (AutoCloseable each : opened) {
            each.close();
        }
    }

    @Test
    void aConfiguredSecretAloneDecidesEachPurposesKey() {
        byte[] key = start(Map.of("JWT_SECRET", "a".repeat(32))).forPurpose("one");
        SigningKeys again = start(Map.of("JWT_SECRET", "a".repeat(32), "DESK_SERVICE_KEY", "another"));

        assertThat(again.forPurpose("one")).isEqualTo(key);
        assertThat(again.forPurpose("two")).isNotEqualTo(key);
        assertThat(start(Map.of("JWT_SECRET", "b".repeat(32))).forPurpose("one"))
                .isNotEqualTo(key);
    }

    @Test
    void withNoStoreInUseEachProcessHasItsOwnAndWritesNothing() {
        assertThat(start(Map.of()).forPurpose("one"))
                .isNotEqualTo(start(Map.of()).forPurpose("one"));
        assertThat(dataDir).isEmptyDirectory();
    }

    @Test
    void aDataFolderThatIsInUseKeepsTheSecret() {
        try (Store store = Store.open(settings(Map.of()).store(), Clock.systemUTC())) {
            store.checkWritable();
        }

        assertThat(start(Map.of()).forPurpose("one")).isEqualTo(start(Map.of()).forPurpose("one"));
    }

    @Test
    @EnabledIfSystemProperty(named = TestRedis.PROPERTY, matches = "true")
    void replicasThatStartWhileRedisIsDownComeToAgree() throws IOException {
        var redis = new TestRedis();
        opened.push(redis);
        redis.close();
        SigningKeys first = start(Map.of("REDIS_URL", redis.url()));
        SigningKeys second = start(Map.of("REDIS_URL", redis.url()));
        assertThat(first.forPurpose("one")).isNotEqualTo(second.forPurpose("one"));

        redis.start();

        await().atMost(Duration.ofMinutes(1))
                .untilAsserted(() -> assertThat(first.forPurpose("one")).isEqualTo(second.forPurpose("one")));
        assertThat(start(Map.of("REDIS_URL", redis.url())).forPurpose("one")).isEqualTo(first.forPurpose("one"));
    }

    private SigningKeys start(Map<String, String> variables) {
        Settings settings = settings(variables);
        Store store = Store.open(settings.store(), Clock.systemUTC());
        opened.push(store);
        var keys = new SigningKeys(settings, store);
        opened.push(keys);
        return keys;
    }

    private Settings settings(Map<String, String> variables) {
        return TestSettings.read(Stream.concat(
                        Stream.of("DESK_ADDRESS=http://127.0.0.1:1", "DESK_SERVICE_KEY=weak", "DATA_DIR=" + dataDir),
                        variables.entrySet().stream().map(variable -> variable.getKey() + "=" + variable.getValue()))
                .toArray(String[]::new));
    }
}
