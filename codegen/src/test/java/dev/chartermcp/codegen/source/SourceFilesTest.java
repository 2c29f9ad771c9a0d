package dev.chartermcp.codegen.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.codegen.diagnostics.Diagnostic;
import dev.chartermcp.codegen.diagnostics.Findings;
import dev.chartermcp.codegen.diagnostics.Location;
import dev.chartermcp.codegen.diagnostics.Rule;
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
                .contains("nested more than 200");
        assertThat(read(name, "{\"a\": \"café\"}".getBytes(StandardCharsets.ISO_8859_1)))
                .isEmpty();
        assertThat(findings.drain())
                .singleElement()
                .extracting(Diagnostic::message)
                .asString()
                .contains("UTF-8");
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
