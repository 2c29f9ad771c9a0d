package dev.chartermcp.codegen.diff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.codegen.Workspace;
import dev.chartermcp.codegen.diff.change.Change;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChangedEncodingTest {
    @TempDir
    Path before;

    @TempDir
    Path after;

    @ParameterizedTest(name = "{1}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            name: tags,        | name: tags, explode: false,       | true  | query.tags   | sent as form, exploded, and is now sent as form.
            name: tags,        | name: tags, style: pipeDelimited, | true  | query.tags   | now sent as pipeDelimited.
            name: id,          | name: id, style: matrix,          | true  | path.id      | sent as plain text, and is now sent as matrix.
            name: id,          | name: id, allowReserved: true,    | true  | path.id      | with reserved characters
            text/plain         | application/json                  | true  | query.where  | sent as text/plain
            application/x-www-form-urlencoded | multipart/form-data | true | body         | now sent as multipart/form-data.
            style: deepObject  | contentType: application/json     | true  | body.place   | now sent as application/json.
            default: north     | default: south                    | true  | query.region | sent "north", and now sends "south".
            title: Id          | default: me                       | false | path.id      | sent nothing, and now sends "me".
            /covers/{id}       | /covers/{id}?size=s               | true  | ``           | It moved
            image/gif: {}      | image/webp: {}                    | true  | ``           | now answers 200 image/png or 200 image/webp
            """)
    void whatChangesTheWireIsCalledOut(String old, String now, boolean breaking, String path, String words)
            throws IOException {
        assertThat(changes(old, now))
                .filteredOn(change -> change.message().contains(words))
                .singleElement()
                .satisfies(change -> {
                    assertThat(change.breaking()).isEqualTo(breaking);
                    assertThat(change.path()).isEqualTo(path);
                });
    }

    @ParameterizedTest(name = "{1}")
    @CsvSource(delimiter = '|', textBlock = """
            name: tags,   | name: tags, style: form, explode: true,
            name: region, | name: region, explode: false,
            /covers/{id}  | /covers/{id}#first
            """)
    void whatLeavesItAsItWasIsNoChange(String old, String now) throws IOException {
        assertThat(changes(old, now)).isEmpty();
    }

    private List<Change> changes(String old, String now) throws IOException {
        new Workspace(before).add("covers.txt");
        new Workspace(after).add("covers.txt").edit("covers/backend.openapi.yaml", old, now);
        try (Versions versions = new Versions(after)) {
            return ContractDiff.between(versions.load(before.toString()), versions.load(after.toString()));
        }
    }
}
