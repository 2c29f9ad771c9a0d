package dev.chartermcp.codegen.edit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import dev.chartermcp.codegen.Imported;
import dev.chartermcp.codegen.diagnostics.Findings;
import dev.chartermcp.codegen.diagnostics.MisuseException;
import dev.chartermcp.codegen.source.SourceFiles;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

class FileEditTest {
    private static final String YAML = """
        # Above all
        name: shop   # beside
        note: |
            Two lines, 😀
            # and no comment

        tags: [a, 'b']
        list:
            # Above the first
            - name: one # beside one
              size: 1
            - name: two
              # Inside two
              size: 2
        empty:
        last: {a: 1, b: [x]}
        # Below all
        """;

    @Test
    void onlyTheLinesThatDifferChange() {
        String wanted = YAML.replace("name: shop ", "name: store ")
                .replace("'b']", "'b', \"c\"]")
                .replace("size: 1\n", "size: 3\n      new: 'no'\n");

        assertThat(edited("a.yaml", YAML, Imported.json(wanted))).isEqualTo(wanted);
    }

    @Test
    void aCommentOutlivesItsEntry() {
        String wanted = YAML.replace("    - name: two\n      # Inside two\n      size: 2\n", "    # Inside two\n");

        assertThat(edited("a.yaml", YAML, Imported.json(wanted))).isEqualTo(wanted);
    }

    @Test
    void anAliasKeepsItsValueWhenItsAnchorChanges() {
        String text = "a: &x {n: 1} # one\nb: *x\nc:\n  <<: *x\n  m: 2\n";

        assertThat(edited("a.yaml", text, Imported.json("{a: {n: 1}, b: {n: 1}, c: {n: 1, m: 3}}")))
                .isEqualTo(text.replace("m: 2", "m: 3"));
        assertThat(edited("a.yaml", text, Imported.json("{a: {n: 5}, b: {n: 1}, c: {n: 1, m: 2}}")))
                .isEqualTo("a: &x {n: 5} # one\nb:\n  n: 1\nc:\n  n: 1\n  m: 2\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void theEncodingLineEndingsIndentationAndOrderStay(String charset) {
        String text = "\uFEFF{\r\n\t\"z\" : 1.0,\r\n\t\"list\" : [1, 2],\r\n\t\"a\" : \"\\u00e9\"\r\n}";
        JsonNode wanted = Imported.json("{a: é, z: 1, list: [1, 3, 2], new: {k: [true]}}");

        assertThat(new String(
                        changed("a.json", text.getBytes(Charset.forName(charset)), wanted), Charset.forName(charset)))
                .isEqualTo(text.replace(
                        "[1, 2],", "[1, 3, 2],\r\n\t\"new\" : {\r\n\t\t\"k\": [\r\n\t\t\ttrue\r\n\t\t]\r\n\t},"));
    }

    @Test
    void anyValueCanBecomeAnyOtherAndNoCommentIsLost() {
        Random random = new Random(18);
        for (int round = 0; round < 150; round++) {
            String name = round % 3 == 0 ? "a.json" : "a.yaml";
            String text = round % 3 == 1 ? YAML : new String(FileEdit.create(name, Imported.json(YAML)), UTF_8);
            for (int step = 0; step < 6; step++) {
                ObjectNode wanted = read(name, text.getBytes(UTF_8)).asObject();
                mutate(wanted, random);
                text = edited(name, text, wanted.put("kept", step));
                assertThat(read(name, text.getBytes(UTF_8))).isEqualTo(wanted);
            }
            if (round % 3 == 1) {
                assertThat(text)
                        .contains("# Above all", "# beside one", "# Above the first", "# Inside two", "# Below all");
            }
        }
    }

    private static void mutate(JsonNode value, Random random) {
        value.forEach(part -> mutate(part, random));
        JsonNode values = Imported.json("""
            [1, "no", "a: b # c", "two\\nlines", "ends\\n", "ends twice\\n\\n", "  indented\\nx", null, [], {}, [[1], {k: "a\\nb"}], {name: x, deep: {k: [1]}}]""");
        JsonNode other = values.path(random.nextInt(values.size()));
        if (value instanceof ObjectNode object && random.nextInt(3) == 0) {
            String key =
                    Iterables.get(object.propertyNames(), random.nextInt(object.size() + 1), "k" + random.nextInt(3));
            JsonNode unused = random.nextBoolean() ? object.set(key, other) : object.without(key);
        } else if (value instanceof ArrayNode list && random.nextInt(3) == 0) {
            int index = random.nextInt(list.size() + 1);
            JsonNode unused = random.nextBoolean() ? list.insert(index, other) : list.remove(index);
        }
    }

    private static String edited(String name, String text, JsonNode wanted) {
        return new String(changed(name, text.getBytes(UTF_8), wanted), UTF_8);
    }

    private static byte[] changed(String name, byte[] content, JsonNode wanted) {
        try {
            return FileEdit.change(name, content, read(name, content), wanted);
        } catch (MisuseException e) {
            throw new AssertionError(new String(content, UTF_8) + "\ncannot become " + wanted, e);
        }
    }

    private static JsonNode read(String name, byte[] content) {
        return SourceFiles.parse(Path.of(name), content, new Findings())
                .orElseThrow()
                .value();
    }
}
