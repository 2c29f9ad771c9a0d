package dev.chartermcp.catalogues.miadi;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.common.Digests;
import dev.chartermcp.common.Json;
import dev.chartermcp.core.auth.ServerKeys;
import dev.chartermcp.spi.Caller;
import dev.chartermcp.spi.Scope;
import dev.chartermcp.testing.Answer;
import dev.chartermcp.testing.FakeBackend;
import dev.chartermcp.testing.TestClient;
import dev.chartermcp.testing.TestServer;
import java.io.IOException;
import java.net.URLDecoder;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** A user's own keys, before a backend that does what the published API allows and the embedded one does not. */
class PrivateKeysTest {
    private static final TestServer SERVER = new TestServer(
            "BACKEND_URL=",
            "MCP_API_KEY=",
            "EH_API_URL={backend}",
            "EH_TOKEN=writer-token",
            "RATE_LIMIT_TOOL=0",
            "ALLOW_DEV_KEY=true");
    private static final String ANN = prefixOf("ann");
    private static final String BOB = prefixOf("bob");

    private final TestClient ann = SERVER.client()
            .at("/mcp/miadi")
            .as(SERVER.bean(ServerKeys.class).create("miadi", "ann", Scope.ALL).block());

    @BeforeEach
    void forget() {
        SERVER.backend.reset();
    }

    @AfterAll
    static void stop() throws IOException {
        SERVER.close();
    }

    @Test
    void aReplyLosesThePrefixAndKeepsTheValueAndUnknownFields() {
        answer(request -> ok(Map.of(
                "key", ANN + "k", "value", ANN, "message", "Stored " + ANN + "k", "extra", Map.of("at", ANN + "k"))));

        JsonNode stored =
                ann.call("miadi-store-memory", "{\"key\":\"k\",\"value\":1}").result();

        assertThat(stored)
                .isEqualTo(Json.MAPPER.valueToTree(
                        Map.of("key", "k", "value", ANN, "message", "Stored k", "extra", Map.of("at", "k"))));
        assertThat(SERVER.backend.calls()).last().matches(call -> call.body().contains(ANN + "k"));
    }

    @Test
    void anErrorNamesTheUsersKeyAsTheyDoAndNobodyElses() {
        answer(request -> FakeBackend.reply(400, "{\"error\":\"Bad %sk\",\"key\":\"%sk\"}".formatted(ANN, ANN)));
        JsonNode own = ann.call("miadi-get-memory", "{\"key\":\"k\"}").toolError();
        answer(request -> FakeBackend.reply(400, "{\"error\":\"Cannot read %ssecret\"}".formatted(BOB)));
        Answer others = ann.call("miadi-scan-keys", "{}");

        assertThat(own.path("error").asString()).isEqualTo("Bad k");
        assertThat(own.at("/details/key").asString()).isEqualTo("k");
        assertThat(others.toolError().toString()).doesNotContain("secret", "charter-private");
    }

    @Test
    void aFailedReadOfAnOwnKeyDoesNotGiveTheSharedOne() {
        answer(request -> request.contains(ANN) ? FakeBackend.reply(500, "{}") : ok(Map.of("value", "shared")));

        assertThat(ann.call("miadi-get-memory", "{\"key\":\"k\"}").errorCode()).isEqualTo("BACKEND_ERROR");
    }

    @Test
    void aMissingOwnKeyThatIsAnsweredWith200HidesNothing() {
        answer(request -> ok(
                request.contains(ANN)
                        ? Map.of("exists", false, "type", "none")
                        : Map.of("exists", true, "type", "string", "value", "shared")));

        assertThat(ann.call("miadi-view-key-content", "{\"key\":\"k\"}").text()).contains("shared");
        assertThat(ann.call("miadi-update-memory-ttl", "{\"key\":\"k\",\"ttl\":1}")
                        .errorCode())
                .isEqualTo("FORBIDDEN");
        assertThat(SERVER.backend.calls()).allMatch(call -> call.method().equals("GET"));
    }

    @Test
    void aStoredNullHidesTheSharedValueAndAMissingKeysNullDoesNot() {
        String items = "{\"items\":[{\"key\":\"%smine\",\"value\":%s},{\"key\":\"%sother\",\"value\":%s}]}";
        answer(request -> request.startsWith("/api/scan")
                ? ok(Map.of("keys", List.of(ANN + "mine")))
                : FakeBackend.reply(
                        200,
                        request.contains(ANN)
                                ? items.formatted(ANN, "null", ANN, "null")
                                : items.formatted("", "1", "", "2")));

        assertThat(ann.call("miadi-collect-memory", "{\"keys\":[\"mine\",\"other\"]}")
                        .result()
                        .path("items"))
                .hasToString("[{\"key\":\"mine\",\"value\":null},{\"key\":\"other\",\"value\":2}]");
    }

    @Test
    void withTheReaderTokenAScanStillWorksAndTheUsersRegexIsNeverSent() {
        answer(request -> request.contains("regex=")
                ? FakeBackend.reply(403, "{\"error\":\"Writer token only\"}")
                : ok(Map.of("keys", List.of(BOB + "note", "note:2", "other", ANN + "note:1"), "total", 4)));

        JsonNode found = ann.call("miadi-scan-keys", "{\"regex\":\"note\"}").result();

        assertThat(found).hasToString("{\"keys\":[\"note:1\",\"note:2\"],\"count\":2}");
        assertThat(SERVER.backend.calls()).noneMatch(call -> call.target().contains("note"));
    }

    @Test
    void aScanThatCannotSeeEveryKeyFailsUnlessItHasFoundEnough() {
        answer(request -> {
            int asked = request.contains(ANN) ? 0 : Integer.parseInt(request.replaceAll(".*limit=(\\d+).*", "$1"));
            return ok(Map.of(
                    "keys", IntStream.range(0, asked).mapToObj(i -> "k" + i).toList()));
        });

        assertThat(ann.call("miadi-scan-keys", "{\"regex\":\"^k99999$\",\"limit\":1}")
                        .result()
                        .path("keys"))
                .hasToString("[\"k99999\"]");
        assertThat(ann.call("miadi-scan-keys", "{\"regex\":\"^k99999$\",\"limit\":2}")
                        .errorCode())
                .isEqualTo("TOO_MANY_KEYS");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            miadi-scan-keys            | {}             | limit
            miadi-gather-memory-values | {}             | limit
            miadi-gather-memory-values | {"limit":9000} | scanLimit
            """)
    void aLimitThatIsLeftOutIsTheOneThatTheContractNames(String tool, String arguments, String limit) {
        List<String> keys = IntStream.range(0, 9_000).mapToObj(i -> "k" + i).toList();
        var items = keys.stream().map(key -> Map.of("key", key, "value", 1)).toList();
        answer(request -> ok(request.startsWith("/api/scan") ? Map.of("keys", keys) : Map.of("items", items)));

        assertThat(ann.tools())
                .filteredOn(listed -> listed.path("name").asString().equals(tool))
                .map(listed -> listed.at("/inputSchema/properties/" + limit + "/default"))
                .containsExactly(ann.call(tool, arguments).result().get("count"));
    }

    @Test
    void theDevelopmentUserIsNotToldOfKeysThatTheBackendOnlyCounted() {
        answer(request -> ok(Map.of("items", List.of(), "keys", List.of(), "count", 7)));

        JsonNode gathered =
                ann.as("dev-api-key").call("miadi-gather-memory-values", "{}").result();

        assertThat(gathered).hasToString("{\"items\":[],\"count\":0}");
    }

    @Test
    void anUnusableRegexIsRefusedWithTheCause() {
        answer(request -> ok(Map.of("keys", List.of())));

        assertThat(ann.call("miadi-scan-keys", "{\"regex\":\"(?=a)\"}")
                        .toolError()
                        .toString())
                .contains("INVALID_ARGUMENTS", "lookaround");
    }

    @Test
    void aStoredCallerIsNeverLocal() {
        Caller user = Caller.user("miadi", "dev-user", Scope.ALL);
        JsonNode stored = Json.MAPPER.valueToTree(user.asLocal());

        assertThat(stored.has("local")).isFalse();
        assertThat(Json.MAPPER.treeToValue(stored.asObject().put("local", true), Caller.class))
                .isEqualTo(user);
    }

    /** {@code script} is given the decoded target with the body. The check of the server's token always passes. */
    private static void answer(Function<String, FakeBackend.Script> script) {
        SERVER.backend.answers((request, response) -> (request.target().equals("/api/forge-state")
                        ? ok(Map.of())
                        : script.apply(URLDecoder.decode(request.target(), UTF_8) + request.body()))
                .answer(request, response));
    }

    private static FakeBackend.Script ok(Map<String, ?> reply) {
        return FakeBackend.reply(200, Json.MAPPER.writeValueAsString(reply));
    }

    private static String prefixOf(String user) {
        return "charter-private:" + Digests.sha256(user).substring(0, 32) + ":";
    }
}
