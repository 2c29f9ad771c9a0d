package dev.chartermcp.codegen.sync;

import static dev.chartermcp.codegen.sync.Shop.MANIFEST;
import static dev.chartermcp.codegen.sync.Shop.OPENAPI;
import static dev.chartermcp.codegen.sync.Shop.shape;
import static dev.chartermcp.codegen.sync.Shop.tool;
import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.codegen.Imported;
import dev.chartermcp.codegen.base.MergeBase;
import dev.chartermcp.common.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Random edits on both sides, each with a word of its own that can be looked for afterwards. */
class SyncPropertiesTest {
    private static final List<String> ROUTES = List.of("/pets", "/pets/{petId}", "/orders");
    private static final List<String> SHAPES = List.of("Pet", "Owner", "Order", "NewPet");

    @TempDir
    Path root;

    private Shop shop;
    private Random random;
    private int words;

    /** What must be in each file from now on. */
    private final Map<String, List<String>> expected = new TreeMap<>();

    private final List<String> tools = new ArrayList<>(List.of("add_pet", "get_order", "get_pet", "list_pets"));

    static IntStream seeds() {
        return IntStream.range(0, 12);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void theSameDescriptionChangesNoByteAndAnEditOnOneSideSurvives(int seed) throws IOException {
        shop = new Shop(root);
        random = new Random(seed * 7919L);
        for (int round = 0; round < 2; round++) {
            for (int i = 0; i < 5; i++) {
                editOurs();
            }
            reformat(
                    pick(List.of(MANIFEST, OPENAPI, tool(pick(tools)), shape(pick(SHAPES)), "shop/" + MergeBase.FILE)));
            assertThat(shop.refused(0)).contains("is in step");

            for (int i = 0; i < 5; i++) {
                editTheirs();
            }
            shop.merged();

            expected.forEach((file, texts) -> assertThat(shop.files.text(file)).contains(texts));
            assertThat(shop.names("tools")).containsExactlyInAnyOrderElementsOf(tools);
        }
    }

    private void editOurs() throws IOException {
        String word = word();
        String name = pick(tools);
        switch (random.nextInt(7)) {
            case 0 ->
                shop.set(
                        expect(tool(name), word),
                        "/aliases",
                        "[%s{name: %s}]"
                                .formatted(
                                        shop.read(tool(name))
                                                .path("aliases")
                                                .valueStream()
                                                .map(alias -> alias + ", ")
                                                .collect(Collectors.joining()),
                                        word));
            case 1 -> {
                String words = shop.read(tool(name)).path("description").asString() + " " + word;
                shop.set(expect(tool(name), word), "/description", words);
            }
            case 2 ->
                shop.set(
                        expect(shape(pick(SHAPES.subList(0, 3))), word),
                        "/properties/" + word,
                        "{type: string, x-secret: true}");
            case 3 -> {
                String file = expect(pick(List.of(MANIFEST, OPENAPI)), "# " + word);
                List<String> lines =
                        new ArrayList<>(shop.files.text(file).lines().toList());
                lines.add(1 + random.nextInt(lines.size()), "# " + word);
                shop.files.write(file, String.join("\n", lines) + "\n");
            }
            case 4 -> {
                shop.files.write(tool(word), shop.files.text(tool(name)));
                shop.set(tool(word), "/name", word).delete(tool(name));
                tools.set(tools.indexOf(name), word);
                Optional.ofNullable(expected.remove(tool(name))).ifPresent(texts -> expected.put(tool(word), texts));
            }
            case 5 -> {
                if (tools.size() > 2) {
                    shop.delete(tool(name));
                    tools.remove(name);
                    expected.remove(tool(name));
                }
            }
            default -> shop.files.edit(expect(MANIFEST, word), "instructions: ", "instructions: " + word + " ");
        }
    }

    private void editTheirs() {
        String word = word();
        ObjectNode api = shop.read(Shop.API).asObject();
        ObjectNode paths = api.withObject("/paths");
        String route = pick(ROUTES);
        String path = paths.propertyNames().stream()
                .filter(each -> each.endsWith(route))
                .findFirst()
                .orElseThrow();
        ObjectNode operation = paths.withObjectProperty(path).withObjectProperty("get");
        String shape = pick(SHAPES);
        switch (random.nextInt(6)) {
            case 0 -> {
                operation
                        .withArrayProperty("parameters")
                        .insert(
                                0,
                                Imported.json("{name: %s, in: query, required: %s, schema: {type: integer}}"
                                        .formatted(word, random.nextBoolean())));
                expect(OPENAPI, word);
                tools.stream()
                        .filter(name ->
                                shop.files.root().resolve(tool(name)).toFile().exists())
                        .filter(name ->
                                shop.read(tool(name)).at("/backend/operationId").equals(operation.path("operationId")))
                        .forEach(name -> expect(tool(name), word));
            }
            case 1 -> {
                api.withObject("/components/schemas/" + shape + "/properties")
                        .putObject(word)
                        .put("type", "boolean");
                expect(shape(shape), word);
            }
            case 2 -> {
                // It comes first, and so takes the plain name of a shape in the new draft.
                ObjectNode reordered = Json.object().set("/" + word, Imported.json("""
                    {get: {operationId: %s, tags: [%1$s], responses: {200: {description: OK, content: {application/json: {schema: {$ref: '#/%1$s/%s'}}}}}}}""".formatted(word, shape)));
                api.set("paths", reordered.setAll(paths))
                        .withObject("/%s/%s/properties/%1$s".formatted(word, shape))
                        .put("type", "string");
                tools.add(word);
            }
            case 3 -> operation.put("summary", word);
            // Its path and its id never both change, after which nothing would say that it is the same operation.
            case 4 ->
                paths.set(
                        "/" + word + "/pets/{petId}",
                        paths.remove(paths.propertyNames().stream()
                                .filter(each -> each.endsWith("{petId}"))
                                .findFirst()
                                .orElseThrow()));
            default -> paths.withObject("/~1orders/get").put("operationId", word);
        }
        shop.files.write(Shop.API, api.toString());
    }

    /** As an editor or git might. */
    private void reformat(String file) {
        String text = shop.files.text(file);
        if (file.endsWith(".json")) {
            Map<String, JsonNode> sorted = new TreeMap<>();
            shop.read(file).forEachEntry(sorted::put);
            text = random.nextBoolean() ? Json.object().setAll(sorted).toString() : text.replace("  ", "\t");
        }
        shop.files.write(file, "\uFEFF" + StringUtils.stripStart(text, "\uFEFF").replaceAll("\r?\n", "\r\n"));
    }

    private String expect(String file, String text) {
        expected.computeIfAbsent(file, unused -> new ArrayList<>()).add(text);
        return file;
    }

    private String word() {
        return "word" + (char) ('a' + words / 26) + (char) ('a' + words++ % 26);
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
