package dev.chartermcp.serve;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.common.Json;
import dev.chartermcp.common.schema.SchemaCheck;
import dev.chartermcp.serve.RecordingBackend.Reply;
import dev.chartermcp.serve.RecordingBackend.Request;
import dev.chartermcp.testing.Answer;
import io.netty.handler.codec.http.QueryStringDecoder;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/**
 * Calls the tools of a served description, and checks the request that reaches its backend and the result that comes back.
 * Each description in {@code wire/} has its cases beside it, one on a line. In a case, {@code reply} is by default
 * {@code {"ok":true}}; without {@code request}, nothing may be sent; and in {@code result}, {@code equals} is about the
 * structured content, {@code listing…} about the tool's entry in the list, {@code block…} about the content blocks, and the rest
 * about their text.
 */
class WireTest {
    private static final Path FOLDER = Path.of("src/test/resources/wire");
    private static final Map<String, String> BASE_PATHS =
            Map.of("shop", "/store/v2", "lab", "/lab/", "old", "/old", "depot", "/depot");
    private static final Map<String, ServedSource> SERVERS = new HashMap<>();
    private static final Map<String, JsonNode> LISTINGS = new HashMap<>();
    private static final String CRATE = "{\"id\":\"c1\"}";

    private static RecordingBackend backend;

    @BeforeAll
    static void serve(@TempDir Path data) throws IOException {
        backend = new RecordingBackend();
        for (String name : BASE_PATHS.keySet()) {
            var served = new ServedSource(
                    new SourceServer.Options(
                            FOLDER.resolve(name + ".yaml").toString(), name, backend.url() + BASE_PATHS.get(name)),
                    data.resolve(name),
                    name.toUpperCase(Locale.ROOT) + "_TOKEN=" + name + "-secret",
                    "LAB_AUTH_HEADER=X-Lab-Key");
            SERVERS.put(name, served);
            served.client()
                    .tools()
                    .forEach(tool -> LISTINGS.put(name + " " + tool.path("name").asString(), tool));
        }
    }

    @AfterAll
    static void stop() {
        SERVERS.values().forEach(ServedSource::close);
        backend.close();
    }

    static List<Arguments> cases() throws IOException {
        List<Arguments> cases = new ArrayList<>();
        for (String name : new TreeSet<>(BASE_PATHS.keySet())) {
            for (String line : Files.readAllLines(FOLDER.resolve(name + ".jsonl"))) {
                JsonNode each = Json.MAPPER.readTree(line);
                cases.add(Arguments.of(name, Named.of(each.path("shows").asString(), each)));
            }
        }
        return cases;
    }

    @ParameterizedTest(name = "{0}: {1}")
    @MethodSource("cases")
    void holds(String description, JsonNode given) throws IOException {
        String tool = given.path("tool").asString();
        JsonNode listing = LISTINGS.get(description + " " + tool);
        assertThat(listing).as(tool).isNotNull();
        assertText(listing.toString(), given.at("/result/listingIncludes"), given.at("/result/listingExcludes"));
        if (!given.has("arguments")) {
            return;
        }
        backend.answers(given.has("reply") ? replyOf(given.get("reply")) : Reply.json("{\"ok\":true}"));

        Answer answer = SERVERS.get(description).client().call(tool, given.get("arguments"));

        assertThat(backend.requests).as(answer.text()).hasSize(given.has("request") ? 1 : 0);
        backend.requests.forEach(sent -> assertRequest(sent, given.get("request")));
        assertResult(answer, given.get("result"), listing);
    }

    @Test
    void aReadFollowsRedirectsOnItsOriginWithTheCredential() {
        backend.answers(
                Reply.redirect(301, "c 2"),
                Reply.redirect(302, "?v=2#top"),
                Reply.redirect(307, backend.url() + "/moved"),
                Reply.json(CRATE));

        assertThat(depot("get_crate", CRATE).result()).hasToString(CRATE);

        assertThat(backend.requests)
                .allMatch(sent -> "Bearer depot-secret".equals(sent.headers().getFirst("Authorization")))
                .extracting(sent -> sent.target().toString())
                .containsExactly("/depot/crates/c1", "/depot/crates/c%202", "/depot/crates/c%202?v=2", "/moved");
    }

    @Test
    void aRedirectToAnotherOriginIsReportedAndNothingGoesThere() throws IOException {
        try (var other = new RecordingBackend()) {
            String schemeless = other.url().substring("http:".length());
            for (String origin : List.of(other.url(), schemeless, backend.url() + "@" + schemeless.substring(2))) {
                backend.answers(Reply.redirect(302, origin + "/a?key=depot-secret"));

                JsonNode error = depot("get_crate", CRATE).toolError();

                assertThat(error.path("code").asString()).isEqualTo("BACKEND_REDIRECTED");
                assertThat(error.at("/details/location").asString()).isEqualTo(origin + "/a?key=[secret]");
                assertThat(backend.requests).hasSize(1);
            }
            backend.answers(Reply.redirect(302, other.url() + "/a.zip"));
            assertThat(depot("get_archive", "{}")
                            .result()
                            .at("/responseHeaders/Location")
                            .asString())
                    .isEqualTo(other.url() + "/a.zip");
            assertThat(other.requests).isEmpty();
        }
    }

    @Test
    void aWriteFollowsNoRedirectAndALoopEnds() {
        backend.answers(Reply.redirect(307, "/again"));
        assertThat(depot("copy_crate", CRATE).errorCode()).isEqualTo("BACKEND_REDIRECTED");
        assertThat(backend.requests).hasSize(1);

        backend.answers(Reply.redirect(307, "/again"));
        assertThat(depot("get_crate", CRATE).errorCode()).isEqualTo("BACKEND_REDIRECTED");
        assertThat(backend.requests).hasSize(6);
    }

    @Test
    void aLongListOfMisfitsComesInPagesThatFitTheSchema() {
        backend.answers(Reply.json("[" + "{\"id\":\"c\",\"weight\":\"heavy\"},".repeat(3_000) + "{}]"));
        var schema = new SchemaCheck(LISTINGS.get("depot list_crates").get("outputSchema"));
        int misfits = 0;
        for (JsonNode arguments = Json.object(); arguments != null; ) {
            JsonNode page = depot("list_crates", arguments).result();
            assertThat(schema.problems(page)).isEmpty();
            misfits += page.path("unexpected").size();
            arguments = page.has("truncated") ? Json.object().set("cursor", page.at("/truncated/cursor")) : null;
        }
        assertThat(misfits).isEqualTo(3_000);
    }

    private static Answer depot(String tool, Object arguments) {
        return SERVERS.get("depot").client().call(tool, arguments);
    }

    /** {@code items} stands for a long run of them, in place of the body's word {@code ITEMS}. */
    private static Reply replyOf(JsonNode reply) throws IOException {
        String items = String.join(
                ",",
                Collections.nCopies(
                        reply.at("/items/count").asInt(0),
                        reply.at("/items/each").asString("")));
        byte[] body = reply.has("base64")
                ? Base64.getDecoder().decode(reply.get("base64").asString())
                : reply.get("body").asString().replace("ITEMS", items).getBytes(UTF_8);
        Map<String, String> headers = new HashMap<>();
        reply.get("headers").forEachEntry((name, value) -> headers.put(name, value.asString()));
        if (headers.containsKey("Content-Encoding")) {
            var compressed = new ByteArrayOutputStream();
            try (var gzip = new GZIPOutputStream(compressed)) {
                gzip.write(body);
            }
            body = compressed.toByteArray();
        }
        return new Reply(reply.get("status").asInt(), headers, ByteBuffer.wrap(body));
    }

    private static void assertRequest(Request sent, JsonNode expected) {
        assertThat(sent.method()).isEqualTo(expected.get("method").asString());
        assertThat(sent.target().getRawPath()).isEqualTo(expected.get("path").asString());
        List<JsonNode> pairs = new ArrayList<>();
        new QueryStringDecoder(sent.target())
                .parameters()
                .forEach((name, values) ->
                        values.forEach(value -> pairs.add(Json.array().add(name).add(value))));
        assertThat(pairs).containsExactlyInAnyOrderElementsOf(expected.path("query"));
        if (expected.has("rawQuery")) {
            assertThat(sent.target().getRawQuery())
                    .isEqualTo(expected.get("rawQuery").asString());
        }
        expected.path("headers")
                .forEachEntry((name, value) -> assertThat(
                                String.valueOf(sent.headers().getFirst(name)).split("[;,] *"))
                        .as(name)
                        .contains(value.asString()));
        if (expected.has("bodyIncludes")) {
            assertText(sent.body(), expected.get("bodyIncludes"), Json.array());
        } else if (expected.path("body").isContainer()) {
            assertThat(Json.MAPPER.readTree(sent.body())).isEqualTo(expected.get("body"));
        } else {
            assertThat(sent.body()).isEqualTo(expected.path("body").asString(""));
        }
    }

    private static void assertResult(Answer answer, JsonNode expected, JsonNode listing) {
        JsonNode result = answer.json().path("result");
        boolean isError = result.path("isError").asBoolean(result.isMissingNode());
        assertThat(isError).as(answer.text()).isEqualTo(expected.has("isError"));
        String text = result.path("content")
                .valueStream()
                .map(block -> block.path("text").asString(""))
                .collect(Collectors.joining());
        assertText(text, expected.path("includes"), expected.path("excludes"));
        assertText(result.path("content").toString(), expected.path("blockIncludes"), expected.path("excludes"));
        assertThat(text).hasSizeLessThanOrEqualTo(expected.path("maxLength").asInt(text.length()));
        if (expected.has("equals")) {
            assertThat(answer.result())
                    .isEqualTo(Json.MAPPER.readTree(expected.get("equals").asString()));
        }
        if (expected.has("blockType")) {
            assertThat(result.at("/content/0/type")).isEqualTo(expected.get("blockType"));
        }
        if (listing.has("outputSchema") && !isError) {
            assertThat(new SchemaCheck(listing.get("outputSchema")).problems(answer.result()))
                    .isEmpty();
        }
    }

    private static void assertText(String text, JsonNode includes, JsonNode excludes) {
        includes.forEach(part -> assertThat(text).contains(part.asString()));
        excludes.forEach(part -> assertThat(text).doesNotContain(part.asString()));
    }
}
