package dev.chartermcp.codegen.cli;

import static dev.chartermcp.codegen.cli.Run.cli;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.codegen.Workspace;
import dev.chartermcp.codegen.output.Javac;
import dev.chartermcp.codegen.source.Folders;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScaffoldTest {
    @TempDir
    Path contracts;

    @TempDir
    Path elsewhere;

    @Test
    void aBoundToolIsOneFileThatRefersToTheShapes() {
        Workspace library = Workspace.library(contracts);
        for (String operation : List.of("listBooks", "replaceBook")) {
            assertThat(cli("new-tool", "--operation", operation, "--catalogue", contracts.resolve("library"))
                            .out())
                    .hasLineCount(1);
        }
        assertThat(library.tool("list_books").isPaged()).isTrue();
        assertThat(library.json("library/tools/list_books.json")
                        .at("/outputSchema/properties/items/items/$ref")
                        .asString())
                .isEqualTo("../shapes/Book.json");
        assertThat(library.json("library/tools/replace_book.json")
                        .at("/inputSchema/allOf/1/$ref")
                        .asString())
                .isEqualTo("../shapes/Book.json");
        assertThat(library.tool("replace_book").input().names("required")).containsExactly("bookId", "title");
    }

    @Test
    void anUnboundToolComesWithAHandlerThatCompiles() throws IOException {
        Workspace library = Workspace.library(contracts);
        new Workspace(elsewhere).add("handlers.txt");
        assertThat(cli("new-tool", "count_books", "--catalogue", contracts.resolve("library"), "--handlers", elsewhere)
                        .code())
                .isZero();
        assertThat(cli(
                                "new-tool",
                                "--operation",
                                "streamEvents",
                                "--catalogue",
                                contracts.resolve("library"),
                                "--handlers",
                                elsewhere)
                        .code())
                .isZero();
        assertThat(library.tool("stream_events").isBound()).isFalse();
        Javac javac = Javac.compile(library, elsewhere);
        assertThat(javac.succeeded()).as(javac.messages()).isTrue();
    }

    @Test
    void anImportLintsCleanCompilesAndSaysWhatItLeftOut() throws IOException {
        new Workspace(elsewhere).add("foreign.txt");
        Run run = cli("import", elsewhere.resolve("api/pets.yaml"), "--name", "pets", "--out", contracts);
        assertThat(run.code()).as(run.toString()).isZero();
        Workspace pets = new Workspace(contracts);
        Path tool = Folders.list(contracts.resolve("pets/tools")).get(0);
        assertThat(tool.resolveSibling(pets.json(contracts.relativize(tool).toString())
                        .path("$schema")
                        .asString()))
                .content()
                .contains("inputSchema");
        String files = Folders.filesUnder(contracts.resolve("pets"))
                .map(file -> contracts.relativize(file).toString())
                .map(path -> "--- " + path + "\n" + pets.text(path))
                .collect(joining());
        Workspace.assertGolden(
                "golden/import.txt",
                run.out().replace(elsewhere.toRealPath() + "/", "").replace(contracts + "/", "") + files);
        Javac javac = Javac.compile(pets, elsewhere);
        assertThat(javac.succeeded()).as(javac.messages()).isTrue();
    }
}
