package dev.chartermcp.embedded.miadi.memory;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.common.Json;
import dev.chartermcp.embedded.Ids;
import dev.chartermcp.embedded.miadi.TestMiadi;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class MemoryTest {
    private final TestMiadi miadi = TestMiadi.shared();
    private final String prefix = Ids.next("k") + ":";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "null",
                "false",
                "\"\"",
                "\"42\"",
                "\"{\\\"a\\\":1}\"",
                "1.50",
                "123456789012345678901234567890",
                "1e400",
                "[]",
                "{}",
                "{\"a\":null,\"\":[[1],\"é日本🙂\"]}",
                "\"nul \\u0000\"",
                "\"half \\ud83d of a pair \\ude42\"",
                "\"\\ud83d\""
            })
    void anyJsonValueComesBackAsStored(String json) {
        miadi.post("/memory", "{\"key\":\"%s\",\"value\":%s}".formatted(prefix, json))
                .ok();

        assertThat(Stream.of(
                        miadi.get("/memory", "key", prefix, "type", "zset").ok().path("value"),
                        miadi.get("/cluster/view-key", "key", prefix).ok().path("value"),
                        miadi.get("/gather-memory", "pattern", prefix).ok().at("/items/0/value"),
                        miadi.post("/collect-memory", Map.of("keys", List.of(prefix)))
                                .ok()
                                .at("/items/0/value")))
                .map(JsonNode::toString)
                .containsOnly(Json.MAPPER.readTree(json).toString());
    }

    @Test
    void keysThatOnlyLookAlikeStayApart() {
        List<String> keys = List.of(
                "é",
                "e\u0301",
                "E\u0301",
                "a b",
                "a+b",
                "a%20b",
                " a",
                "a",
                "a\0b",
                "a\0c",
                "a\nb",
                "?&#=/..",
                "' OR 1=1",
                "🙂".repeat(900));
        keys.forEach(key -> store(key, key));

        keys.forEach(key -> assertThat(miadi.get("/memory", "key", prefix + key)
                        .ok()
                        .path("value")
                        .asString())
                .isEqualTo(key));
        assertThat(found("/scan", "pattern", prefix + "*")).containsExactlyInAnyOrderElementsOf(keys);
        assertThat(miadi.post("/memory", "{\"key\":\"\\ud83d\",\"value\":1}").refused(400, "VALIDATION_ERROR"))
                .contains("Unicode");
    }

    @Test
    void anExpiredKeyIsGoneFromEveryRouteAndCannotBeRevived() {
        miadi.post("/memory", Map.of("key", prefix + "a", "value", 1, "ttl", 10))
                .ok();
        TestMiadi.advance(Duration.ofMillis(9_999));
        assertThat(miadi.get("/memory/meta", "key", prefix + "a")
                        .ok()
                        .path("ttl")
                        .asInt())
                .isOne();

        TestMiadi.advance(Duration.ofMillis(1));

        Stream.of("/memory", "/memory/meta", "/cluster/view-key")
                .forEach(path -> miadi.get(path, "key", prefix + "a").refused(404, "NOT_FOUND"));
        miadi.post("/memory/ttl", Map.of("key", prefix + "a", "ttl", 60)).refused(404, "NOT_FOUND");
        assertThat(found("/cluster/search", "term", prefix)).isEmpty();
        assertThat(miadi.post("/collect-memory", Map.of("keys", List.of(prefix + "a")))
                        .ok()
                        .path("items"))
                .isEmpty();
    }

    @Test
    void aTtlIsSetLiftedOrReplacedWithTheValue() {
        Stream.of("lifted", "replaced")
                .forEach(key -> miadi.post("/memory", Map.of("key", prefix + key, "value", 1, "ttl", 5))
                        .ok());
        store("set", 1);
        miadi.post("/memory/ttl", Map.of("key", prefix + "set", "ttl", 5)).ok();
        miadi.post("/memory/ttl", Map.of("key", prefix + "lifted", "ttl", -1)).ok();
        store("replaced", 2);
        miadi.post("/memory/ttl", Map.of("key", prefix + "lifted", "ttl", 0)).refused(400, "VALIDATION_ERROR");

        TestMiadi.advance(Duration.ofSeconds(5));

        assertThat(found("/memory", "list", "true", "pattern", prefix + "*")).containsExactly("lifted", "replaced");
    }

    @Test
    void aHashIsAnObjectAndAListAnArrayEvenIfSentAsText() {
        miadi.post("/memory", Map.of("key", prefix, "type", "hash", "value", "{\"a\":1}"))
                .ok();
        assertThat(miadi.post("/memory", Map.of("key", prefix, "type", "list", "value", "one"))
                        .refused(400, "VALIDATION_ERROR"))
                .contains("array");

        JsonNode meta = miadi.get("/memory/meta", "key", prefix).ok();
        assertThat(Stream.of("dataType", "type", "preview", "ttl")
                        .map(field -> meta.path(field).asString()))
                .containsExactly("hash", "object", "{\"a\":1}", "-1");
    }

    @Test
    void keysAreFoundInOrderByGlobRegexAndTerm() {
        Stream.of("b2", "a1", "B3", "b1").forEach(key -> store(key, key));

        assertThat(found("/scan", "pattern", prefix + "b?")).containsExactly("b1", "b2");
        assertThat(found("/scan", "pattern", prefix + "*", "regex", "1$")).containsExactly("a1", "b1");
        assertThat(found("/scan", "regex", "^" + prefix, "limit", "2")).containsExactly("B3", "a1");
        assertThat(found("/cluster/search", "term", prefix + "B")).containsExactly("B3", "b1", "b2");
        assertThat(TestMiadi.texts(
                        miadi.get("/gather-memory", "pattern", prefix + "*", "scanLimit", "2")
                                .ok()
                                .path("items"),
                        "/value"))
                .containsExactly("B3", "a1");
        assertThat(miadi.get("/memory").refused(400, "VALIDATION_ERROR")).contains("key");
    }

    @Test
    void moreValuesThanAReplyCanHoldAreRefused() {
        Stream.of("a", "b", "c", "d").forEach(key -> store(key, "x".repeat(3_200_000)));

        assertThat(miadi.get("/gather-memory", "pattern", prefix + "*").refused(400, "VALIDATION_ERROR"))
                .contains("12 MB");
    }

    private void store(String key, Object value) {
        miadi.post("/memory", Map.of("key", prefix + key, "value", value)).ok();
    }

    private List<String> found(String path, String... query) {
        return TestMiadi.texts(miadi.get(path, query).ok().path("keys"), "").stream()
                .map(key -> key.substring(prefix.length()))
                .toList();
    }
}
