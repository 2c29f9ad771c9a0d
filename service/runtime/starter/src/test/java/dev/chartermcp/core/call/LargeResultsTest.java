package dev.chartermcp.core.call;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.common.Json;
import dev.chartermcp.testing.EventScripts;
import dev.chartermcp.testing.FakeBackend;
import dev.chartermcp.testing.Pages;
import dev.chartermcp.testing.TestClient;
import dev.chartermcp.testing.TestRedis;
import dev.chartermcp.testing.TestServer;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

class LargeResultsTest {
    private static final Duration PAST_KEEPING = Duration.ofMinutes(16);
    private static final String LONG = Pages.prose(100_000);

    // Its own, since these tests move the clock.
    private static final TestServer server = new TestServer();

    private final FakeBackend backend = server.backend;
    private final TestClient ann = server.client().as("dsk_acme_ann");

    @BeforeEach
    void forgetTheLastTest() {
        backend.reset();
    }

    @AfterAll
    static void stop() throws IOException {
        server.close();
    }

    @ParameterizedTest(name = "after the pages have expired: {0}")
    @ValueSource(booleans = {false, true})
    void aCursorGivesEachSurvivingItemOnceThoughTheListChanges(boolean expired) {
        ArrayNode agents = Json.array();
        IntStream.range(0, 600)
                .forEach(i -> agents.addObject().put("id", "a" + i).put("name", "n".repeat(200)));
        backend.answers(200, agents.toString());

        List<JsonNode> pages = Pages.follow(ann.call("list_agents", "{}").result(), notice -> {
            int next = notice.path("nextOffset").asInt();
            IntStream.of(next + 1, next, next - 1, 5, 4).forEach(agents::remove);
            agents.insertObject(0).put("id", "new" + next).put("name", "New");
            backend.answers(200, agents.toString());
            server.clock.advance(expired ? PAST_KEEPING : Duration.ZERO);
            return ann.call("list_agents", Json.object().set("cursor", notice.get("cursor")))
                    .result();
        });

        assertThat(pages).hasSizeGreaterThan(2);
        assertThat(Pages.join(pages).findValuesAsString("id"))
                .doesNotHaveDuplicates()
                .containsAll(agents.findValuesAsString("id").stream()
                        .filter(id -> id.startsWith("a"))
                        .toList());
        assertThat(backend.calls())
                .hasSize(expired ? pages.size() : 1)
                .noneMatch(call -> call.target().contains("cursor"));
    }

    @Test
    void anOutputOfTwoMegabytesComesInPagesOfOneReading() {
        ObjectNode output = Json.object().put("result", Pages.prose(2_000_000));
        backend.answers(200, run("completed").set("output", output).toString());

        List<JsonNode> pages = Pages.of(ann, "get_execution_status", execution());

        assertThat(Pages.join(pages).get("output")).isEqualTo(output);
        assertThat(pages).allMatch(page -> page.path("status").asString().equals("completed"));
        assertThat(pages.get(0).at("/truncated/at").asString()).isEqualTo("/output/result");
        assertThat(pages.get(0).at("/truncated/hint").asString()).contains("get_execution_status", "cursor");
        assertThat(backend.calls()).hasSize(1);
    }

    @Test
    void theOffsetAlsoLeadsThroughALargeValue() {
        backend.answers(200, run("completed").put("output", LONG).toString());

        List<JsonNode> pages = Pages.follow(
                ann.call("get_execution_status", execution()).result(),
                notice -> ann.call("get_execution_status", execution().set("offset", notice.get("nextOffset")))
                        .result());

        assertThat(Pages.join(pages).path("output").asString()).isEqualTo(LONG);
    }

    @Test
    void aValueThatChangedSinceItsPagesExpiredIsNotSplicedOn() {
        backend.answers(200, run("completed").put("output", LONG).toString());
        JsonNode cursor = ann.call("get_execution_status", execution()).result().at("/truncated/cursor");
        backend.answers(200, run("completed").put("output", "x" + LONG).toString());
        server.clock.advance(PAST_KEEPING);

        assertThat(ann.call("get_execution_status", execution().set("cursor", cursor))
                        .errorCode())
                .isEqualTo("CURSOR_EXPIRED");
    }

    @Test
    void aSecretIsOnNoPage() {
        ObjectNode agent = Json.object().put("id", "a").put("name", LONG);
        agent.putArray("mcpServers")
                .addObject()
                .put("name", "s")
                .put("url", "https://s.example")
                .put("token", "hunter2");
        backend.answers(200, agent.toString());

        assertThat(Pages.of(ann, "get_agent", Json.object().put("agentId", "a")).toString())
                .contains("s.example")
                .doesNotContain("hunter2");
    }

    @Test
    void theRestOfAWriteIsFetchedWithoutRepeatingIt() {
        JsonNode first = longChat(server);

        JsonNode whole = Pages.join(Pages.follow(
                first,
                notice -> ann.call("chat_with_agent", question().set("cursor", notice.get("cursor")))
                        .result()));
        server.clock.advance(PAST_KEEPING);
        JsonNode late = ann.call("chat_with_agent", question().set("cursor", first.at("/truncated/cursor")))
                .toolError();

        assertThat(whole.path("answer").asString()).isEqualTo(LONG);
        assertThat(late.path("code").asString()).isEqualTo("CURSOR_EXPIRED");
        assertThat(late.path("hint").asString()).contains("Do not repeat");
        assertThat(backend.calls()).hasSize(1);
    }

    @Test
    void aCursorServesItsOwnCallerToolAndArgumentsAlone() {
        String cursor = longChat(server).at("/truncated/cursor").asString();
        ObjectNode same = question().put("cursor", cursor);

        assertThat(Stream.of(
                        server.client().as("dsk_acme_bob").call("chat_with_agent", same),
                        server.client().as("dsk_other_ann").call("chat_with_agent", same),
                        ann.call("list_agents", Json.object().put("cursor", cursor)),
                        ann.call("chat_with_agent", same.deepCopy().put("query", "Another?")),
                        ann.call("chat_with_agent", question().put("cursor", cursor.substring(1))),
                        ann.call("chat_with_agent", question().put("cursor", 7))))
                .map(answer -> answer.errorCode())
                .containsOnly("INVALID_CURSOR");
        assertThat(ann.call("chat_with_agent", Json.object().put("cursor", cursor))
                        .result()
                        .path("answer")
                        .asString())
                .isNotEmpty()
                .isSubstringOf(LONG);
        assertThat(backend.calls()).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"null", "\"\""})
    void aClientThatFillsEveryFieldHasGivenNoCursor(String nothing) {
        assertThat(ann.call("get_agent", "{\"agentId\":\"a\",\"cursor\":" + nothing + "}")
                        .result()
                        .path("name")
                        .asString())
                .isEqualTo("Legal");
    }

    @Test
    @EnabledIfSystemProperty(named = TestRedis.PROPERTY, matches = "true")
    void anyReplicaGivesTheRestOfAWrite() throws IOException {
        try (var redis = new TestRedis();
                var one = new TestServer("REDIS_URL=" + redis.url());
                var other = new TestServer("REDIS_URL=" + redis.url())) {
            List<JsonNode> pages = Pages.follow(
                    longChat(one),
                    notice -> other.client()
                            .as("dsk_acme_ann")
                            .call("chat_with_agent", question().set("cursor", notice.get("cursor")))
                            .result());

            assertThat(Pages.join(pages).path("answer").asString()).isEqualTo(LONG);
            assertThat(other.backend.calls()).isEmpty();
        }
    }

    @Test
    void everyToolTakesACursor() throws IOException {
        try (var everything = new TestServer("TOOLS_ENABLED=all", "PLATFORM_MODE=full")) {
            List<JsonNode> tools = everything.client().as("dsk_acme").tools();

            assertThat(tools)
                    .hasSize(20)
                    .allMatch(tool -> tool.at("/inputSchema/properties").has("cursor"));
        }
    }

    private static JsonNode longChat(TestServer replica) {
        replica.backend.answers(EventScripts.sending("chunk " + Json.MAPPER.writeValueAsString(LONG), "done "));
        return replica.client()
                .as("dsk_acme_ann")
                .call("chat_with_agent", question())
                .result();
    }

    private static ObjectNode question() {
        return Json.object().put("agentId", "a").put("query", "Why?");
    }

    private static ObjectNode execution() {
        return Json.object().put("executionId", "ex_1");
    }

    private static ObjectNode run(String status) {
        return Json.object().put("id", "ex_1").put("status", status);
    }
}
