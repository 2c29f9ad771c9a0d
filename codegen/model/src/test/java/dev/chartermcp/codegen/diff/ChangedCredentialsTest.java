package dev.chartermcp.codegen.diff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.codegen.Workspace;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChangedCredentialsTest {
    private static final String BACKEND = """
            backend:
              credentials:
                required: false
                schemes: [{name: key, type: header, field: X-Key}, {name: jwt, type: bearer}]
                operations: {checkKey: [key]}
              servers: [{name: keys, url: /keys, operations: [checkKey]}]
            modes:""";

    @ParameterizedTest(name = "{0} to {1}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            required: false             | required: true                         | true  | is now required
            field: X-Key                | field: X-Other                         | true  | X-Other
            `, {name: jwt, type: bearer}` | ``                                   | true  | The scheme jwt was removed
            type: bearer}               | type: bearer}, {name: a, type: basic}  | false | The scheme a was added
            checkKey: [key]             | checkKey: []                           | true  | now takes no credential
            required: false             | required: false~    usual: [jwt]       | true  | now takes the schemes [jwt]
            operations: [checkKey]      | operations: [checkKey, getMember]      | true  | now is to the server keys
            url: /keys                  | url: /other                            | true  | Its URL was /keys
            """)
    void isReported(
            String old, String replacement, boolean breaking, String words, @TempDir Path before, @TempDir Path after)
            throws IOException {
        members(before);
        members(after).edit("members/catalogue.yaml", old, replacement.replace('~', '\n'));

        try (Versions versions = new Versions(after)) {
            String report = DiffFormat.TEXT.render(
                    DiffReport.between(versions.load(before.toString()), versions.load(after.toString())));

            assertThat(report).contains(words);
            assertThat(report.contains("BREAKING")).as(report).isEqualTo(breaking);
        }
    }

    private static Workspace members(Path root) {
        return Workspace.library(root).add("members.txt").edit("members/catalogue.yaml", "modes:", BACKEND);
    }
}
