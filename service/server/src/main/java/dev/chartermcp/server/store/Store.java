package dev.chartermcp.server.store;

import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Text by kind and id, with an optional lifetime. Every method blocks; {@link Shelf} keeps that off the event loop. */
public interface Store extends AutoCloseable {
    Optional<String> get(String kind, String id);

    /**
     * Writes {@code value} only if the entry is still {@code expected}, and says whether it was.
     *
     * @param expected absent if there must be no entry yet
     * @param lifetime absent for an entry that never expires
     */
    boolean replace(String kind, String id, @Nullable String expected, String value, @Nullable Duration lifetime);

    /** Removes an entry and returns it. Of two who try at once, one gets it. */
    Optional<String> take(String kind, String id);

    /** Every entry of a kind, by id. */
    Map<String, String> all(String kind);

    /** Keeps at most {@code most} entries of a kind, by removing those that would expire first. */
    void trim(String kind, int most);

    @Override
    void close();
}
