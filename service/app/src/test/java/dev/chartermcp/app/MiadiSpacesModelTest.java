package dev.chartermcp.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.app.MiadiUsers.User;
import dev.chartermcp.testing.Answer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Random calls by several users, each answer held against a map for each user laid over a shared one. */
class MiadiSpacesModelTest {
    private static final int STEPS = 800;

    /** Some are prefixes of others, or would match others as a pattern. */
    private static final List<String> IDS = List.of("a", "a:b", "A", "*", "[a]", ".*", "a\\", "dev-user");

    private static final List<String> NAME_PARTS = List.of("a", "b:", "B", "*", "é", "charter-", "\n");

    /** Globs, each with the regular expression that means the same. */
    private static final List<Map.Entry<String, String>> GLOBS = List.of(
            Map.entry("*", ".*"),
            Map.entry("a*", "a.*"),
            Map.entry("*a", ".*a"),
            Map.entry("*:*", ".*:.*"),
            Map.entry("??", ".."),
            Map.entry("[^a]*", "[^a].*"),
            Map.entry("c*", "c.*"),
            Map.entry("\\**", "\\*.*"));

    private static final List<String> REGEXES = List.of(".?", "^a", "^[^c]", "^b|é", "[0-9]", "^charter", ":a");
    private static final List<String> TERMS = List.of("b", "A", ":", "*", "É", "CHARTER", "private", "1");

    private record Stored(String value, boolean expires) {}

    private record Actor(String id, User user, Map<String, Stored> writesTo) {}

    private final Random random = new Random(19);
    private final Map<String, Stored> shared = new TreeMap<>();

    @Test
    void everyUserSeesTheirOwnKeysOverTheSharedOnesAndNothingElse(@TempDir Path data) {
        try (var users = new MiadiUsers(data, "a:")) {
            List<Actor> actors = new ArrayList<>(List.of(
                    new Actor("the developer", users.developer(), shared), new Actor("a:", users.named("a:"), shared)));
            IDS.forEach(id -> actors.add(new Actor(id, users.named(id), new TreeMap<>())));

            for (int step = 0; step < STEPS; step++) {
                Actor actor = any(actors);
                act(actor, "step %d by %s".formatted(step, actor.id()));
            }
        }
    }

    private void act(Actor actor, String step) {
        Map<String, Stored> seen = new TreeMap<>(shared);
        seen.putAll(actor.writesTo());
        String key = name();
        switch (random.nextInt(8)) {
            case 0, 1 -> {
                assertThat(actor.user().store(key, step).path("key").asString()).isEqualTo(key);
                actor.writesTo().put(key, new Stored(step, false));
            }
            case 2 -> {
                Answer answer = actor.user().call("update-memory-ttl", "key", key, "ttl", 90_000);
                if (actor.writesTo().computeIfPresent(key, (same, old) -> new Stored(old.value(), true)) != null) {
                    assertThat(answer.result().path("key").asString()).as(step).isEqualTo(key);
                } else {
                    assertThat(answer.errorCode())
                            .as(step)
                            .isEqualTo(seen.containsKey(key) ? "FORBIDDEN" : "NOT_FOUND");
                }
            }
            case 3, 4 -> read(actor.user(), key, seen.get(key), step);
            case 5 -> {
                List<String> keys = Stream.generate(this::name).limit(8).toList();
                assertItems(
                        actor.user().call("collect-memory", "keys", keys),
                        keys.stream().distinct().filter(seen::containsKey).toList(),
                        seen,
                        step);
            }
            default -> find(actor.user(), seen, step);
        }
    }

    private void read(User user, String key, Stored expected, String step) {
        String tool = any(List.of("get-memory", "view-key-content", "get-memory-meta"));
        Answer answer = user.call(tool, "key", key);
        if (expected == null) {
            assertThat(answer.errorCode()).as(step).isEqualTo("NOT_FOUND");
            return;
        }
        JsonNode result = answer.result();
        boolean meta = tool.endsWith("meta");
        assertThat(result.path("key").asString()).as(step).isEqualTo(key);
        assertThat(result.path(meta ? "preview" : "value").asString()).as(step).isEqualTo(expected.value());
        if (meta) {
            assertThat(result.path("ttl").asInt() > 0).as(step).isEqualTo(expected.expires());
        }
    }

    private void find(User user, Map<String, Stored> seen, String step) {
        Map.Entry<String, String> glob = any(GLOBS);
        String regex = any(REGEXES);
        String term = any(TERMS);
        int limit = 1 + random.nextInt(12);
        Predicate<String> globbed =
                Pattern.compile(glob.getValue(), Pattern.DOTALL).asMatchPredicate();
        List<String> first = seen.keySet().stream()
                .filter(globbed.and(Pattern.compile(regex).asPredicate()))
                .limit(limit)
                .toList();

        assertThat(user.keys("scan-keys", "pattern", glob.getKey(), "regex", regex, "limit", limit))
                .as(step)
                .isEqualTo(first);
        assertItems(
                user.call("gather-memory-values", "pattern", glob.getKey(), "regex", regex, "limit", limit),
                first,
                seen,
                step);
        assertThat(user.keys("get-memory", "list", true, "pattern", glob.getKey()))
                .as(step)
                .isEqualTo(seen.keySet().stream().filter(globbed).toList());
        assertThat(user.keys("search-cluster", "term", term))
                .as(step)
                .isEqualTo(seen.keySet().stream()
                        .filter(key -> key.toLowerCase(Locale.ROOT).contains(term.toLowerCase(Locale.ROOT)))
                        .toList());
    }

    private static void assertItems(Answer answer, List<String> keys, Map<String, Stored> seen, String step) {
        JsonNode result = answer.result();
        assertThat(result.path("items").findValuesAsString("key")).as(step).isEqualTo(keys);
        assertThat(result.path("items").findValuesAsString("value"))
                .as(step)
                .isEqualTo(keys.stream().map(key -> seen.get(key).value()).toList());
        assertThat(result.path("count").asInt()).as(step).isEqualTo(keys.size());
    }

    private String name() {
        return any(NAME_PARTS) + (random.nextBoolean() ? "" : any(NAME_PARTS));
    }

    private <T> T any(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
