package dev.chartermcp.serve;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.codegen.text.TextFiles;
import dev.chartermcp.common.Json;
import dev.chartermcp.common.schema.SchemaCheck;
import dev.chartermcp.serve.RecordingBackend.Reply;
import dev.chartermcp.testing.Answer;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** {@code backend.fixed} and {@code backend.select}, from a catalogue's files to the wire. */
class ShapedToolTest {
    private static final String API = """
            openapi: 3.1.0
            info: {title: Desk, version: "1"}
            paths:
              /{team}/notes:
                post:
                  operationId: addNote
                  parameters:
                    - {name: team, in: path, required: true, schema: {type: string}}
                    - {name: userId, in: query, schema: {type: string}}
                    - {name: X-View, in: header, schema: {type: string}}
                  requestBody:
                    content: {application/json: {schema: {type: object, properties: {kind: {type: string}, text: {type: string}}}}}
                  responses:
                    200: {description: It, content: {application/json: {schema: {$ref: "#/components/schemas/Note"}}}}
              /note:
                get:
                  operationId: getNote
                  responses:
                    200: {description: It, content: {application/json: {schema: {$ref: "#/components/schemas/Note"}}}}
              /anything:
                get:
                  operationId: getAnything
                  responses:
                    200: {description: Whatever there is}
            components:
              schemas:
                Part: {type: object, properties: {a: {type: string}, b: {type: string}, c: {x-any-json: true}}}
                Note:
                  type: object
                  properties:
                    a: {type: string}
                    b: {$ref: "#/components/schemas/Part"}
                    c: {type: array, items: {$ref: "#/components/schemas/Part"}}
            """;
    private static final List<String> PATHS =
            List.of("a", "b", "c", "b.a", "b.b", "b.c", "b.c.a", "c.a", "c.b", "c.c.b", "c.c.a.c");
    private static final List<List<String>> SELECTIONS = new ArrayList<>();
    private static final Random RANDOM = new Random(1807);

    @TempDir
    static Path folder;

    private static RecordingBackend backend;
    private static ServedSource served;

    @BeforeAll
    static void start() throws IOException {
        write("catalogue.yaml", """
                {name: desk, title: Desk, version: 1.0.0, instructions: Notes., toolsets: [{name: notes, description: Notes}]}
                """);
        write("backend.openapi.yaml", API);
        tool("add_memo", """
                {"operationId": "addNote", "select": ["a"], "fixed": {"team": "a/b", "userId": "bot", "X-View": "short", "kind": "memo"}}
                """, """
                {"team": {"type": "string"}, "kind": {"type": "string"}, "text": {"type": "string"}}""");
        tool("add_any", """
                {"operationId": "addNote", "select": ["a"], "body": "note", "fixed": {"team": "t", "kind": "memo"}}
                """, """
                {"note": {"type": "object", "description": "Any fields."}}""");
        for (int i = 0; i < 16; i++) {
            SELECTIONS.add(RANDOM.ints(1 + i % 4, 0, PATHS.size())
                    .distinct()
                    .mapToObj(PATHS::get)
                    .toList());
            ObjectNode binding = Json.object().put("operationId", i < 12 ? "getNote" : "getAnything");
            binding.set("select", Json.MAPPER.valueToTree(SELECTIONS.get(i)));
            tool("get_" + i, (i % 3 == 0 && i < 12 ? binding.put("wrap", "note") : binding).toString(), "{}");
        }
        backend = new RecordingBackend();
        served = new ServedSource(
                new SourceServer.Options(folder.resolve("desk").toString(), null, backend.url()),
                folder.resolve("data"),
                "DESK_TOKEN=the-backends-token");
    }

    @AfterAll
    static void stop() {
        served.close();
        backend.close();
    }

    @Test
    void fixedValuesAreSentInTheirPlaces() {
        backend.answers(Reply.json("{\"a\":\"kept\",\"b\":{}}"));

        assertThat(served.client().call("add_memo", "{\"text\":\"Hi\"}").result())
                .hasToString("{\"a\":\"kept\"}");
        assertThat(backend.requests).singleElement().satisfies(request -> {
            assertThat(request.target()).hasToString("/a%2Fb/notes?userId=bot");
            assertThat(request.headers().get("X-View")).containsExactly("short");
            assertThat(request.body()).isEqualTo("{\"text\":\"Hi\",\"kind\":\"memo\"}");
        });
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            add_memo | {"kind": "order"} | kind
            add_memo | {"team": "other"} | team
            add_memo | {"userId": ""} | userId
            add_any | {"note": {"kind": "order"}} | note.kind
            add_any | {"note": {"KIND": "order"}} | note.kind
            """)
    void noArgumentReplacesOne(String tool, String arguments, String named) {
        backend.answers(Reply.json("{}"));

        Answer answer = served.client().call(tool, arguments);

        assertThat(answer.errorCode()).isEqualTo("INVALID_ARGUMENTS");
        assertThat(answer.toolError().path("error").asString()).contains(named);
        assertThat(backend.requests).isEmpty();
    }

    @Test
    void whateverComesEverySelectedValueGetsOutAndNoOther() {
        List<JsonNode> tools = served.client().tools();
        int seen = 0;
        for (int round = 0; round < 320; round++) {
            int number = round % SELECTIONS.size();
            var values = new Values(SELECTIONS.get(number), new ArrayList<>());
            JsonNode reply = values.at("", 0);
            backend.answers(Reply.json(reply.toString()));

            Answer answer = served.client().call("get_" + number, "{}");

            assertThat(answer.text()).as("%s of %s", values.paths(), reply).doesNotContain("other");
            assertThat(values.selected())
                    .allSatisfy(value -> assertThat(answer.result().toString()).contains(value));
            JsonNode listed = tools.stream()
                    .filter(tool -> tool.path("name").asString().equals("get_" + number))
                    .findFirst()
                    .orElseThrow();
            if (listed.has("outputSchema")) {
                assertThat(new SchemaCheck(listed.get("outputSchema")).problems(answer.result()))
                        .isEmpty();
            }
            seen += values.selected().size();
        }
        assertThat(seen).isGreaterThan(200);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            application/json | {"z": "other", "a":
            application/json | "{\\"z\\": \\"other\\"}"
            application/json | {"success": false, "error": "No", "z": "other"}
            text/plain | {"z": "other"}
            text/plain | z=other
            text/html | <html><body>other</body></html>
            application/x-ndjson | {"z": "other"}~{"z": "other"}
            application/octet-stream | other
            """)
    void norInAReplyThatIsNotAsDescribed(String type, String body) {
        backend.answers(new Reply(
                200,
                Map.of("Content-Type", type),
                ByteBuffer.wrap(body.replace('~', '\n').getBytes(UTF_8))));

        for (String tool : List.of("get_0", "get_1", "get_15")) {
            assertThat(served.client().call(tool, "{}").text())
                    .contains("\"result\"")
                    .doesNotContain("other", "b3RoZXI");
        }
        assertThat(backend.requests).hasSize(3);
    }

    /** Makes replies of any shape, in which each text says whether one of the {@code paths} selects it. */
    private record Values(List<String> paths, List<String> selected) {
        JsonNode at(String place, int depth) {
            boolean kept = paths.stream().anyMatch(path -> (place + ".").startsWith("." + path + "."));
            int kind = RANDOM.nextInt(depth == 0 ? 7 : 12);
            if (depth < 5 && kind < 5) {
                ObjectNode object = Json.object();
                for (String name : List.of("a", "b", "c", kept ? "d" : "other")) {
                    if (RANDOM.nextInt(5) > 0) {
                        object.set(name, at(place + "." + name, depth + 1));
                    }
                }
                return object;
            }
            if (depth < 5 && kind < 7) {
                ArrayNode list = Json.array();
                IntStream.range(0, RANDOM.nextInt(3)).forEach(i -> list.add(at(place, depth + 1)));
                return list;
            }
            if (kind == 7) {
                return Json.MAPPER.nullNode();
            }
            if (kept) {
                selected.add("<" + selected.size() + ">");
            }
            return Json.MAPPER.stringNode(kept ? selected.get(selected.size() - 1) : "other");
        }
    }

    private static void tool(String name, String binding, String arguments) throws IOException {
        write("tools/" + name + ".json", """
                {"name": "%s", "title": "A tool", "description": "A tool.", "toolset": "notes",
                 "annotations": {"readOnlyHint": false, "destructiveHint": false, "idempotentHint": false, "openWorldHint": false},
                 "backend": %s, "inputSchema": {"type": "object", "properties": %s},
                 "examples": [{"description": "The least", "arguments": {}}]}
                """.formatted(name, binding, arguments));
    }

    private static void write(String file, String text) throws IOException {
        TextFiles.writeIfChanged(folder.resolve("desk").resolve(file), text);
    }
}
