package dev.chartermcp.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.app.MiadiUsers.User;
import dev.chartermcp.common.Digests;
import dev.chartermcp.common.Json;
import dev.chartermcp.testing.Answer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.util.FileSystemUtils;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** What one Miadi user can and cannot do with another's keys and agents, and with the shared ones. */
class MiadiSpacesTest {
    private static final List<String> READS = List.of("get-memory", "view-key-content", "get-memory-meta");

    private static MiadiUsers users;
    private static User ann;
    private static User bob;
    private static User writer;

    @BeforeAll
    static void start(@TempDir Path data) {
        users = new MiadiUsers(data, "someone, other wendy");
        ann = users.named("ann");
        bob = users.named("bob");
        writer = users.named("wendy");
    }

    @AfterAll
    static void stop() {
        users.close();
    }

    @Test
    void anotherUsersKeyCannotBeFoundReadOverwrittenOrExpired() {
        assertThat(ann.store("diary", "ann's").path("key").asString()).isEqualTo("diary");

        for (User other : List.of(bob, writer, users.developer())) {
            for (String tool : READS) {
                assertThat(errorOf(other.call(tool, "key", "diary"))).isEqualTo(errorOf(other.call(tool, "key", "no")));
            }
            assertThat(errorOf(other.call("update-memory-ttl", "key", "diary", "ttl", 1)))
                    .isEqualTo(errorOf(other.call("update-memory-ttl", "key", "no", "ttl", 1)));
            assertThat(Stream.of(
                            other.keys("scan-keys", "pattern", "*diary"),
                            other.keys("scan-keys", "pattern", "[c]harter-private:*"),
                            other.keys("scan-keys", "regex", "^charter|diary"),
                            other.keys("get-memory", "list", true, "pattern", "*diary"),
                            other.keys("search-cluster", "term", "diary"),
                            other.keys("search-cluster", "term", "private"),
                            other.keys("gather-memory-values", "pattern", "*diary"),
                            other.keys("collect-memory", "keys", List.of("diary"))))
                    .allMatch(List::isEmpty);
        }
        bob.store("diary", "bob's");

        assertThat(List.of(ann.read("diary"), bob.read("diary"))).containsExactly("ann's", "bob's");
        assertThat(ttlOf(ann, "diary")).isEqualTo(-1);
        assertThat(ann.keys("search-cluster", "term", "private")).isEmpty();
    }

    @Test
    void thePrivatePrefixIsRefusedFromEveryone() {
        String anns = "charter-private:" + Digests.sha256("ann").substring(0, 32) + ":plan";

        for (User user : List.of(ann, bob, writer, users.developer())) {
            for (String name : List.of(anns, " \t" + anns, "CHARTER-PRIVATE:")) {
                assertThat(Stream.concat(
                                READS.stream().map(tool -> user.call(tool, "key", name)),
                                Stream.of(
                                        user.call("store-memory", "key", name, "value", 1),
                                        user.call("update-memory-ttl", "key", name, "ttl", 1),
                                        user.call("collect-memory", "keys", List.of("fine", name)),
                                        user.call("scan-keys", "pattern", name),
                                        user.call("gather-memory-values", "pattern", name),
                                        user.call("get-memory", "list", true, "pattern", name),
                                        user.call("search-cluster", "term", name),
                                        user.call("register-agent", "agentId", name, "eventTypes", List.of("push")),
                                        user.call("get-agent-events", "agentId", name))))
                        .allSatisfy(answer ->
                                assertThat(answer.toolError().toString()).contains("INVALID_ARGUMENTS", "reserved"));
            }
        }
    }

    @Test
    void aSharedKeyIsReadByAllHiddenByAnOwnOneAndChangedOnlyByAWriter() {
        writer.store("motto", "shared");
        ann.store("motto", "ann's");
        ann.call("update-memory-ttl", "key", "motto", "ttl", 9000).result();

        assertThat(bob.call("update-memory-ttl", "key", "motto", "ttl", 1).errorCode())
                .isEqualTo("FORBIDDEN");
        assertThat(List.of(ann.read("motto"), bob.read("motto"))).containsExactly("ann's", "shared");
        assertThat(ann.keys("scan-keys", "pattern", "motto")).containsExactly("motto");
        assertThat(ttlOf(bob, "motto")).isEqualTo(-1);

        writer.call("update-memory-ttl", "key", "motto", "ttl", 9000).result();
        assertThat(ttlOf(bob, "motto")).isPositive();
    }

    @Test
    void aUserNamedLikeTheDevelopmentUserIsAnOrdinaryOne() {
        User namesake = users.named("dev-user");
        users.developer().store("by the developer", "shared");
        namesake.store("by the developer", "own");

        assertThat(List.of(bob.read("by the developer"), users.developer().read("by the developer")))
                .containsOnly("shared");
    }

    @Test
    void otherUsersKeysUseUpNoLimit() {
        IntStream.range(0, 5).forEach(i -> ann.store("z:0:" + i + ":crowd", i));
        List.of("z:1:crowd", "z:2:crowd", "z:3:crowd").forEach(key -> writer.store(key, 1));

        for (User user : List.of(bob, users.developer())) {
            assertThat(List.of(
                            user.keys("scan-keys", "pattern", "*:crowd", "limit", 2),
                            user.keys("gather-memory-values", "regex", "crowd$", "limit", 2),
                            user.keys("gather-memory-values", "pattern", "*:crowd", "scanLimit", 2)))
                    .containsOnly(List.of("z:1:crowd", "z:2:crowd"));
        }
    }

    @Test
    void aResultThatItsLimitCutSaysSo() {
        List.of("cut:1", "cut:2", "cut:3").forEach(key -> writer.store(key, 1));
        ann.store("cut:4", 1);

        for (User user : List.of(bob, users.developer())) {
            for (String[] call : new String[][] {
                {"scan-keys", "limit"}, {"gather-memory-values", "limit"}, {"gather-memory-values", "scanLimit"}
            }) {
                JsonNode cut =
                        user.call(call[0], "pattern", "cut:*", call[1], 2).result();
                JsonNode whole =
                        user.call(call[0], "pattern", "cut:*", call[1], 3).result();

                assertThat(cut.path("more").asBoolean(false)).isTrue();
                assertThat(cut.path("hint").asString()).contains("Raise limit");
                assertThat(whole.propertyNames()).doesNotContain("more", "hint");
            }
        }
    }

    @Test
    void theLongestNamesAreKeptWholeAndApartWithThePrefix() {
        String key = "🙂".repeat(1024);
        String agentId = "a".repeat(200);
        ann.store(key, "kept");
        ann.call("update-memory-ttl", "key", key, "ttl", 9000).result();
        ann.register(agentId, "none");

        for (String tool : READS) {
            assertThat(ann.call(tool, "key", key).result().path("key").asString())
                    .isEqualTo(key);
        }
        assertThat(List.of(
                        ann.keys("scan-keys", "pattern", key),
                        ann.keys("search-cluster", "term", key),
                        ann.keys("collect-memory", "keys", List.of(key))))
                .containsOnly(List.of(key));
        assertThat(ann.events(agentId)).isEmpty();
        assertThat(bob.call("get-memory", "key", key).errorCode()).isEqualTo("NOT_FOUND");
        assertThat(writer.call("store-memory", "key", key + "x", "value", 1).errorCode())
                .isEqualTo("INVALID_ARGUMENTS");
    }

    @Test
    void aValueShapedLikeAnotherUsersSessionIsLeftOutOfSharedReads() {
        JsonNode session = ann.call("start-session", "persona", "miette-sprite", "mode", "desktop")
                .result()
                .path("session");
        Map<String, Object> copies =
                Map.of("s:object", session, "s:text", session.toString(), "s:wrapped", Map.of("session", session));
        copies.forEach(writer::store);
        writer.store("s:z", Map.of("userId", "ann", "likes", "tea"));
        bob.store("own session copy", session);

        for (String key : copies.keySet()) {
            for (String tool : READS) {
                assertThat(errorOf(bob.call(tool, "key", key))).isEqualTo(errorOf(bob.call(tool, "key", "no")));
                assertThat(ann.call(tool, "key", key).result().path("key").asString())
                        .isEqualTo(key);
            }
        }
        for (User other : List.of(bob, users.developer())) {
            assertThat(other.keys("gather-memory-values", "pattern", "s:*", "limit", 1))
                    .containsExactly("s:z");
            assertThat(other.keys("collect-memory", "keys", List.of("s:text", "s:z")))
                    .containsExactly("s:z");
        }
        assertThat(ann.keys("gather-memory-values", "pattern", "s:*")).hasSize(4);
        assertThat(bob.keys("collect-memory", "keys", List.of("own session copy")))
                .hasSize(1);
    }

    @Test
    void anAgentAndItsEventsAreItsUsersAlone() {
        assertThat(ann.register("triage", "push").path("agentId").asString()).isEqualTo("triage");
        users.deliver("push");

        for (User other : List.of(bob, writer, users.developer())) {
            assertThat(other.call("get-agent-events", "agentId", "triage").errorCode())
                    .isEqualTo("NOT_FOUND");
        }
        bob.register("triage", "issues");
        users.deliver("issues");
        users.deliver("push");

        assertThat(bob.events("triage")).containsExactly("issues");
        assertThat(ann.events("triage")).containsExactly("push", "push");
    }

    @Test
    void onlyAWriterConsumesASharedAgentsEvents() {
        users.developer().register("team", "release");
        users.deliver("release");

        assertThat(bob.call("get-agent-events", "agentId", "team").errorCode()).isEqualTo("NOT_FOUND");
        assertThat(writer.events("team")).containsExactly("release");
    }

    @Test
    void whenEveryoneBecomesAWriterThereIsOneMemoryAndNoOwnKeyIsLost(@TempDir Path data) {
        try (var before = new MiadiUsers(data, "")) {
            User early = before.named("ann");
            early.store("kept", "private");
            early.store("replaced", "private");
            early.register("watcher", "push");
            before.deliver("push");
        }
        try (var team = new MiadiUsers(data, "*")) {
            User first = team.named("ann");
            User second = team.named("bob");
            first.store("replaced", "ann's");
            assertThat(List.of(first.read("replaced"), second.read("replaced"))).containsOnly("ann's");
            second.store("replaced", "bob's");
            first.register("watcher", "issues");
            team.deliver("issues");

            assertThat(List.of(first.read("kept"), first.read("replaced"))).containsExactly("private", "bob's");
            assertThat(second.keys("scan-keys")).containsExactly("replaced");
            assertThat(first.events("watcher")).containsExactly("push");
            assertThat(first.events("watcher")).containsExactly("issues");
        }
    }

    /** The folder is what version 1.0.0 left after ann stored these keys and registered that agent over HTTP. */
    @Test
    void whatWasStoredBeforeUsersHadTheirOwnIsShared(@TempDir Path data) throws IOException {
        FileSystemUtils.copyRecursively(Path.of("src/test/resources/data-1.0.0"), data);
        try (var upgraded = new MiadiUsers(data, "wendy")) {
            User reader = upgraded.named("bob");
            reader.store("notes:text", "bob's");
            upgraded.deliver("push");

            assertThat(upgraded.named("ann")
                            .call("gather-memory-values")
                            .result()
                            .path("items"))
                    .isEqualTo(Json.MAPPER.readTree("""
                            [{"key": "notes:hash", "value": {"status": "draft"}},
                             {"key": "notes:null", "value": null},
                             {"key": "notes:text", "value": "planning"},
                             {"key": "é日本🙂", "value": [1, 2]}]"""));
            assertThat(reader.keys("scan-keys")).hasSize(4);
            assertThat(upgraded.named("wendy").events("watcher")).containsExactly("push");
        }
    }

    private static int ttlOf(User user, String key) {
        return user.call("get-memory-meta", "key", key).result().path("ttl").asInt();
    }

    private static JsonNode errorOf(Answer answer) {
        return ((ObjectNode) answer.toolError()).without("requestId");
    }
}
