package dev.chartermcp.core.store;

import dev.chartermcp.core.settings.Secret;
import dev.chartermcp.core.settings.StoreSettings;
import java.time.Clock;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Text by kind and id, with an optional lifetime. Every method blocks; {@link RecordRepository} keeps that off the event loop. */
public interface Store extends AutoCloseable {
    /** In Redis if there is one, and otherwise in a file. */
    static Store open(StoreSettings settings, Clock clock) {
        Secret redisUrl = settings.redisUrl();
        return redisUrl == null
                ? new SqliteStore(settings.dataDir(), clock)
                : new RedisStore(new Redis(redisUrl.value()), clock);
    }

    Optional<String> get(String kind, String id);

    /**
     * Writes {@code value} only if the entry is still {@code expected}, and says whether it was.
     *
     * @param expected absent if there must be no entry yet
     * @param lifetime absent for an entry that never expires
     */
    boolean replace(String kind, String id, @Nullable String expected, String value, @Nullable Duration lifetime);

    /**
     * Adds an entry unless its id is taken, and says whether it did. If the kind already has {@code most}, the sender who
     * has the most of them loses the one that would expire first; among equals, that is the sender who adds.
     *
     * @param sender who causes the entry; one line of text
     */
    boolean addFor(String sender, int most, String kind, String id, String value, Duration lifetime);

    /** Removes an entry and returns it. Of two who try at once, one gets it. */
    Optional<String> take(String kind, String id);

    /** Every entry of a kind, by id. */
    Map<String, String> all(String kind);

    /** Throws unless a write would be accepted now. */
    void checkWritable();

    /** False while using the store would make its file, which a server that needs no store must not. */
    boolean exists();

    /** The Redis that holds the store, if replicas share it. */
    Optional<Redis> redis();

    @Override
    void close();
}
