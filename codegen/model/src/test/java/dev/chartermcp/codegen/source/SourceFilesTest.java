package dev.chartermcp.codegen.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.codegen.diagnostics.Diagnostic;
import dev.chartermcp.codegen.diagnostics.Findings;
import dev.chartermcp.codegen.diagnostics.Location;
import dev.chartermcp.codegen.diagnostics.Rule;
import dev.chartermcp.codegen.text.YamlText;
import dev.chartermcp.common.Json;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class SourceFilesTest {
    @TempDir
    Path folder;

    private final Findings findings = new Findings();

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a.json | {~  "é": [1.50,~   "no"]}~
            a.yaml | # Note~é: [1.50,~   no]~
            """)
    void readsTheSameWithAByteOrderMarkAndWindowsLineEnds(String name, String text) throws IOException {
        Source source = read(name, ("\uFEFF" + text.replace("~", "\r\n")).getBytes(UTF_8))
                .orElseThrow();
        assertThat(source.value()).hasToString("{\"é\":[1.50,\"no\"]}");
        assertThat(source.find("é[1]").at()).isEqualTo(new Location(folder.resolve(name), 3, 4));
    }

    @ParameterizedTest
    @ValueSource(strings = {"a.json", "a.yaml"})
    void refusesWhatIsTooDeepOrNotUtf8(String name) throws IOException {
        assertThat(read(name, "[".repeat(5000).getBytes(UTF_8))).isEmpty();
        assertThat(findings.drain())
                .singleElement()
                .extracting(Diagnostic::message)
                .asString()
                .containsIgnoringCase("nest")
                .contains("200");
        assertThat(read(name, "{\"a\": \"café\"}".getBytes(StandardCharsets.ISO_8859_1)))
                .isEmpty();
        assertThat(findings.drain())
                .singleElement()
                .extracting(Diagnostic::message)
                .asString()
                .contains("UTF-8");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            a:~  b: |+~    ~  c: 1~                     ; {"a":{"b":"\\n","c":1}}
            a:~  b:~    c: |~       ~d: 1~              ; {"a":{"b":{"c":""}},"d":1}
            [no, 12:30, 2026-01-01, 010, 1e3, Null, ''] ; ["no","12:30","2026-01-01",10,1E+3,null,""]
            a: &a {b: 1, c: 1}~d: {<<: *a, c: 2}~e:~    ; {"a":{"b":1,"c":1},"d":{"b":1,"c":2},"e":null}
            """)
    void readsYamlAsVersionOnePointTwoDoes(String yaml, String json) throws IOException {
        assertThat(read("a.yaml", yaml.replace('~', '\n').getBytes(UTF_8))
                        .orElseThrow()
                        .value())
                .isEqualTo(Json.MAPPER.readTree(json));
    }

    @Test
    void readsBackTheYamlThatItWrites() throws IOException {
        JsonNode value = Json.MAPPER.readTree("""
                ["089", "1e3", "on", "", "~", "<<", "a\\u0000b", " a\\n\\nb ", 1e3, 1.50, 7, null, {"200": true}]""");
        for (int before = 0; before < 1100; before++) {
            JsonNode padded = Json.array().add("x".repeat(before) + "😀").add(value);
            assertThat(read("a.yaml", YamlText.of(padded).getBytes(UTF_8))
                            .orElseThrow()
                            .value())
                    .isEqualTo(padded);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            a.yaml ; a: 1~b: x^y~      ; a.yaml:2:5: syntax: Not valid YAML: the character U+0092
            a.yaml ; a: 1~---~b: 1~    ; a.yaml:2:1: syntax: Not valid YAML: expected a single document
            a.yaml ; a: "\\UFFFFFFFF"  ; FFFFFFFF
            a.yaml ; &a {<<: *a}       ; nested more than 200
            a.yaml ; {<<: 1}           ; only a mapping
            a.json ; [~1e9999999999]   ; a.json:2:1: syntax: A number's exponent
            """)
    void namesTheCause(String name, String text, String words) throws IOException {
        assertThat(read(name, text.replace('~', '\n').replace('^', (char) 0x92).getBytes(UTF_8)))
                .isEmpty();
        assertThat(Diagnostic.report(findings.all())).contains(words);
    }

    @Test
    void refusesAliasesThatMultiplyOrLoop() throws IOException {
        String doubling = IntStream.range(1, 40)
                .mapToObj(n -> "a%d: &a%d [*a%d, *a%d]\n".formatted(n, n, n - 1, n - 1))
                .collect(joining("", "a0: &a0 x\n", ""));
        assertThat(read("a.yaml", doubling.getBytes(UTF_8))).isEmpty();
        assertThat(read("b.yaml", "&a [*a]".getBytes(UTF_8))).isEmpty();
        assertThat(findings.all()).extracting(Diagnostic::rule).containsExactly(Rule.SYNTAX, Rule.SYNTAX);
    }

    private Optional<Source> read(String name, byte[] content) throws IOException {
        return SourceFiles.read(Files.write(folder.resolve(name), content), findings);
    }
}
