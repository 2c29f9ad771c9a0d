package dev.chartermcp.core.results;

import static dev.chartermcp.mcp.ToolResult.textBlock;
import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.common.Json;
import dev.chartermcp.common.schema.SchemaCheck;
import dev.chartermcp.mcp.ToolResult;
import dev.chartermcp.spi.Caller;
import dev.chartermcp.spi.Scope;
import dev.chartermcp.spi.contract.Tool;
import dev.chartermcp.testing.Pages;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

class PagerTest {
    private static final Caller ANN = Caller.user("library", "ann", Set.of());
    private static final long ROOMY = 64 << 20;
    private static final long NO_ROOM = 0;
    private static final Mono<JsonNode> NEVER_AGAIN = Mono.error(() -> new AssertionError("The tool ran again."));
    private static final JsonNode SCHEMA = Json.MAPPER.readTree("""
            {"type": "object", "required": ["title", "count", "shelf"], "properties": {
              "title": {"type": "string"},
              "count": {"type": "integer"},
              "books": {"type": "array", "x-pageable": true, "items": {
                "type": "object", "required": ["id", "text"],
                "properties": {"id": {"type": "string"}, "text": {"type": "string"}}}},
              "shelf": {"type": "object", "required": ["notes"], "properties": {
                "notes": {"type": "array", "x-pageable": true}}}}}""");

    /** {@code -Dcharter.test.seeds} asks for a longer search. */
    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("charter.test.seeds", 25));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void everyPageFitsAndConformsAndTogetherTheyAreTheResult(int seed) {
        ObjectNode result = randomResult(new RandomJson(new Random(seed * 7_919L)));
        Pager writer = pager(SCHEMA, /* readOnly= */ false, ROOMY);
        Pager reader = pager(SCHEMA, /* readOnly= */ true, NO_ROOM);

        List<JsonNode> kept =
                Pages.follow(json(first(writer, result, 0)), notice -> json(next(writer, notice, NEVER_AGAIN)));
        List<JsonNode> readAgain = Pages.follow(
                json(first(reader, result, 0)), notice -> json(next(reader, notice, Mono.just(result.deepCopy()))));
        List<JsonNode> byOffset = Pages.follow(
                json(first(reader, result, 0)),
                notice -> json(first(reader, result, notice.path("nextOffset").longValue())));

        var check = new SchemaCheck(SCHEMA);
        for (List<JsonNode> pages : List.of(kept, readAgain, byOffset)) {
            assertThat(pages.stream().flatMap(page -> check.problems(page).stream()))
                    .isEmpty();
            assertSame(Pages.join(pages), result);
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aReplyWithoutASchemaIsJsonOnEveryPage(int seed) {
        var random = new RandomJson(new Random(seed * 7_919L));
        JsonNode reply = random.value(Pages.CAP + random.size());
        Pager pager = pager(null, /* readOnly= */ false, ROOMY);

        List<JsonNode> pages =
                Pages.follow(json(first(pager, reply, 0)), notice -> json(next(pager, notice, NEVER_AGAIN)));

        JsonNode whole = pages.size() == 1 ? pages.get(0) : Pages.join(pages);
        assertSame(pages.size() == 1 || reply.isObject() ? whole : whole.get("result"), reply);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aNewReadingGoesOnAfterTheItemsAlreadyGiven(int seed) {
        var random = new Random(seed * 7_919L);
        ObjectNode result = heading();
        ArrayNode books = result.putArray("books");
        IntStream.range(0, 200)
                .forEach(i -> books.addObject().put("id", "old" + i).put("text", "t".repeat(random.nextInt(1_500))));
        Pager pager = pager(SCHEMA, /* readOnly= */ true, NO_ROOM);

        List<JsonNode> pages = Pages.follow(json(first(pager, result, 0)), notice -> {
            for (int change = 0; change < 7; change++) {
                books.remove(random.nextInt(books.size()));
                books.get(random.nextInt(books.size())).asObject().put("text", "edited");
                books.insertObject(random.nextInt(books.size()))
                        .put("id", "new" + random.nextLong())
                        .put("text", "");
            }
            return json(next(pager, notice, Mono.just(result.deepCopy())));
        });

        assertThat(Pages.join(pages).findValuesAsString("id"))
                .doesNotHaveDuplicates()
                .containsAll(books.findValuesAsString("id").stream()
                        .filter(id -> id.startsWith("old"))
                        .toList());
    }

    @Test
    void onlyAResultThatReachesTheCapIsCut() {
        Pager pager = pager(SCHEMA, /* readOnly= */ true, ROOMY);
        String longest = "t".repeat(Pages.CAP - 1 - heading().toString().length());

        assertThat(json(first(pager, heading().put("title", longest), 0)).has("truncated"))
                .isFalse();
        assertThat(json(first(pager, heading().put("title", longest + "t"), 0)).has("truncated"))
                .isTrue();
    }

    @Test
    void anUndeclaredFieldWithTheNoticesNameSurvives() {
        ObjectNode result = heading().put("title", Pages.prose(50_000)).put("truncated", false);
        Pager pager = pager(SCHEMA, /* readOnly= */ false, ROOMY);

        assertSame(
                Pages.join(
                        Pages.follow(json(first(pager, result, 0)), notice -> json(next(pager, notice, NEVER_AGAIN)))),
                result);
    }

    @Test
    void aWriteWhoseRestCannotBeKeptSaysSo() {
        JsonNode page = json(
                first(pager(SCHEMA, /* readOnly= */ false, NO_ROOM), heading().put("title", Pages.prose(50_000)), 0));

        assertThat(page.path("truncated").has("cursor")).isFalse();
        assertThat(page.at("/truncated/hint").asString()).contains("could not be kept", "do not repeat");
    }

    @Test
    void textBlocksAreCutAndAnImageIsNot() {
        String text = Pages.prose(100_000);
        ObjectNode image =
                Json.object().put("type", "image").put("mimeType", "image/png").put("data", "A".repeat(90_000));
        ArrayNode blocks = Json.array().add(textBlock(text)).add(image);
        blocks.addObject()
                .put("type", "resource")
                .putObject("resource")
                .put("uri", "a:b")
                .put("text", text);
        Pager pager = pager(null, /* readOnly= */ false, ROOMY);

        List<JsonNode> given = new ArrayList<>();
        for (ToolResult page = first(pager, blocks, 0); page != null; ) {
            List<JsonNode> onPage = new ArrayList<>(((ToolResult.Content) page).blocks());
            assertThat(onPage.stream()
                            .filter(block -> !block.equals(image))
                            .toList()
                            .toString())
                    .hasSizeLessThan(Pages.CAP);
            boolean more =
                    onPage.get(onPage.size() - 1).path("text").asString("").startsWith("{\"truncated\"");
            page = more
                    ? next(
                            pager,
                            Json.MAPPER
                                    .readTree(onPage.remove(onPage.size() - 1)
                                            .get("text")
                                            .asString())
                                    .get("truncated"),
                            NEVER_AGAIN)
                    : null;
            given.addAll(onPage);
        }

        assertThat(given).containsOnlyOnce(image);
        for (String place : List.of("/text", "/resource/text")) {
            assertThat(String.join(
                            "",
                            given.stream()
                                    .map(block -> block.at(place).asString(""))
                                    .toList()))
                    .isEqualTo(text);
        }
    }

    private static ObjectNode heading() {
        ObjectNode result = Json.object().put("title", "").put("count", 7);
        result.putObject("shelf").putArray("notes");
        return result;
    }

    private static ObjectNode randomResult(RandomJson json) {
        Random random = json.random();
        ObjectNode result = heading().put("title", json.text(random.nextInt(4) == 0 ? json.size() : 10));
        ArrayNode books = result.putArray("books");
        int huge = random.nextInt(300);
        for (int i = random.nextInt(150); i > 0; i--) {
            books.addObject()
                    .put("id", "b" + i)
                    .put("text", json.text(i == huge ? json.size() : random.nextInt(600)))
                    .set("extra", json.value(i == huge / 2 ? json.size() : 30));
        }
        for (int i = random.nextInt(4); i > 0; i--) {
            result.withArray("/shelf/notes").add(json.value(json.size()));
        }
        return random.nextBoolean() ? result : result.set("undeclared", json.value(json.size()));
    }

    /** Both are read from text, where a number has one form. A failure would be too long to print. */
    private static void assertSame(JsonNode joined, JsonNode result) {
        assertThat(joined.equals(Json.MAPPER.readTree(result.toString())))
                .as("the pages are the result")
                .isTrue();
    }

    private static Pager pager(JsonNode output, boolean readOnly, long budget) {
        var tool = new Tool(
                "list_books",
                "books",
                Scope.READ,
                readOnly,
                false,
                false,
                List.of(),
                false,
                List.of(),
                Json.object(),
                output,
                Map.of(),
                List.of(),
                null);
        return new Pager(tool, new LocalKeptResults(budget, Clock.systemUTC()));
    }

    private static ToolResult first(Pager pager, JsonNode result, long offset) {
        return pager.first(result.deepCopy(), offset, ANN, Json.object()).block();
    }

    private static ToolResult next(Pager pager, JsonNode notice, Mono<JsonNode> newReading) {
        return pager.next(notice.get("cursor").asString(), ANN, Json.object(), newReading)
                .block();
    }

    private static JsonNode json(ToolResult page) {
        String text = page instanceof ToolResult.Structured structured
                ? structured.json()
                : ((ToolResult.Content) page).blocks().get(0).path("text").asString();
        assertThat(text.length()).isLessThan(Pages.CAP);
        return Json.MAPPER.readTree(text);
    }
}
