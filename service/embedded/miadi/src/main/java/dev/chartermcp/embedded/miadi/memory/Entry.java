package dev.chartermcp.embedded.miadi.memory;

import dev.chartermcp.common.Json;
import java.time.Instant;
import tools.jackson.databind.JsonNode;

/**
 * One key as it is stored.
 *
 * @param json the value, in UTF-8
 * @param ttl the seconds left, rounded up, or {@link MemoryStore#NEVER}
 */
@SuppressWarnings("ArrayRecordComponent") // Entries are never compared, and a copy would double a large value.
record Entry(String key, String type, byte[] json, int ttl, Instant modified) {
    JsonNode value() {
        return Json.MAPPER.readTree(json);
    }
}
