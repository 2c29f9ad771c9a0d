package dev.chartermcp.codegen.load;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.codegen.Workspace;
import dev.chartermcp.codegen.archive.Archive;
import dev.chartermcp.codegen.diagnostics.Findings;
import dev.chartermcp.codegen.diff.ContractDiff;
import dev.chartermcp.codegen.lint.Lint;
import dev.chartermcp.common.Json;
import dev.chartermcp.spi.contract.View;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ViewLoaderTest {
    private static final String HOME = "library/views/book/";
    private static final String DECLARATION = """
            {"name": "book", "title": "Book", "description": "A cover.",
             "tools": ["get_book"],
             "ui": {"csp": {"resourceDomains": ["https://*.covers.example"]}}}""";

    @TempDir
    Path root;

    private Workspace files;

    @BeforeEach
    void aLibraryWithAView() {
        files = withView(root.resolve("contracts"));
    }

    @Test
    void scriptsAndStyleSheetsComeInsideThePage() {
        files.write(HOME + "index.html", """
                <!doctype html>
                <link rel="stylesheet" href="../common/look.css" media="print">
                <script defer src="./my%20app.js?v=2"></script>
                <img src="https://eu.covers.example/1.png"><img src="data:,"><a href="other.html">é</a>""")
                .write(
                        "library/views/common/look.css",
                        "/* url(old.png) */ p { fill: url(#dots); content: '</style>' }")
                .write(HOME + "my app.js", "\uFEFFshow('</script>');\r\nshow('<!--');");

        assertThat(findings()).isEmpty();
        assertThat(view().uri()).isEqualTo("ui://library/book");
        assertThat(view().html())
                .contains("<style media=\"print\">", "content: '\\3C /style>'")
                .endsWith("é</a><script>show('\\x3C/script>');\nshow('\\x3C!--');</script></body></html>");
    }

    @Test
    void noScriptCanEndItsElementEarlyOrSwallowThePage() {
        List<String> pieces =
                List.of("<", "/", "script", "SCRIPT", ">", "<!--", "-->", "</script", "<script>", " ", "$1", "\\");
        Random random = new Random(1);
        files.write(HOME + "index.html", "<!doctype html><script src=a.js></script><p>after");
        for (int round = 0; round < 300; round++) {
            String code = random.ints(8, 0, pieces.size()).mapToObj(pieces::get).collect(Collectors.joining());
            files.write(HOME + "a.js", code);

            Document page = Jsoup.parse(new ViewPage(root, files.root().resolve(HOME), Json.object(), new Findings())
                    .assemble()
                    .orElseThrow());

            assertThat(page.expectFirst("script").data().replace("\\x3C", "<")).isEqualTo(code);
            assertThat(page.body().html()).as(code).isEqualTo("<p>after</p>");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            index.html | <p>Book                                        | index.html:1:1 view A view is a whole HTML5 document. Begin with <!doctype html>.
            index.html | <!doctype html>~ <script src=b.js></script>    | index.html:2:2 layout There is no file b.js.
            index.html | <!doctype html>~<script src=/a.js></script>    | index.html:2:1 view "/a.js" is not a relative path.
            index.html | <!doctype html>~<script src=../../../outside.js></script> | index.html:2:1 external-ref outside.js is outside the catalogue's folder.
            index.html | <!doctype html>~<img src=cover.png>            | index.html:2:1 view A host cannot load "cover.png"
            index.html | <!doctype html>~<script src=//cdn.example/a.js></script> | index.html:2:1 view A host will block https://cdn.example, which the view does not declare. Keep a copy in the view's folder, or add "https://cdn.example" to ui.csp.resourceDomains
            index.html | <!doctype html>~<iframe src=https://eu.covers.example></iframe> | index.html:2:1 view A host will block https://eu.covers.example
            index.html | <!doctype html>~<style>~@import 'b.css';</style> | index.html:3:1 view A host cannot load "b.css"
            a.css      | p {}~p { background: url(cover.png) }          | a.css:2:1 view A host cannot load "cover.png"
            a.js       | // One~import { b } from "./b.js";             | a.js:2:1 view A host cannot load "./b.js"
            ../map.html | <!doctype html>                               | map.html:1:1 layout This page belongs to no view.
            """)
    void whatAHostCouldNotShowIsReportedInItsPlace(String file, String text, String finding) {
        files.write("outside.js", "").write(HOME + file, text.replace('~', '\n'));

        assertThat(findings()).singleElement().asString().startsWith(finding);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            get_book        | get_bok         | view.json:2:12 unknown-name There is no tool "get_bok". Did you mean
            "name": "book"  | "name": "cover" | view.json:1:2 layout The name "cover" differs from the folder's name.
            resourceDomains | scriptDomains   | meta-schema
            https://*.      | *.              | meta-schema
            """)
    void aMistakenDeclarationIsReported(String old, String replacement, String finding) {
        files.edit(HOME + "view.json", old, replacement);

        assertThat(findings()).singleElement().asString().contains(finding);
    }

    @Test
    void aViewHasAReadablePageOfItsOwnToolsAlone() throws IOException {
        files.write("library/views/cover/view.json", DECLARATION.replace("\"book\"", "\"cover\""));
        assertThat(findings()).singleElement().asString().contains("There is no file index.html.");

        files.write("library/views/cover/index.html", "<!doctype html>").write(HOME + "a.js", " ".repeat(4 << 20));
        Files.writeString(files.root().resolve(HOME + "a.css"), "/* é */", ISO_8859_1);
        assertThat(findings())
                .hasSize(3)
                .anyMatch(finding -> finding.contains("get_book already has the view book."))
                .anyMatch(finding -> finding.contains("With a.js, the view is larger than 4 MiB."))
                .anyMatch(finding -> finding.startsWith("a.css:1:1 syntax The file is not in UTF-8."));
    }

    @Test
    void theArchiveHoldsThePageAndTheToolThatNamesIt() {
        Map<String, String> archive = Archive.of(files.load(), "1.0.0");

        assertThat(Json.MAPPER.readValue(archive.get("library/views/book.json"), View.class))
                .isEqualTo(view());
        assertThat(archive.get("library/tools-list.public.json")).containsOnlyOnce("ui://library/book");
        assertThat(archive).containsKey("meta/view.schema.json");
        assertThat(Archive.sources(files.load())).containsKey("source/" + HOME + "a.js");
    }

    @Test
    void diffReportsEachChangeAndNoneAsABreak() {
        Workspace without = Workspace.library(root.resolve("without"));
        Workspace changed = withView(root.resolve("changed"))
                .write(HOME + "a.js", "other();")
                .edit(HOME + "view.json", "get_book", "lend_book")
                .edit(HOME + "view.json", "*.covers", "cdn");

        assertThat(changes(files, withView(root.resolve("same")))).isEmpty();
        assertThat(changes(without, files)).containsExactly("It was added.");
        assertThat(changes(files, without)).containsExactly("It was removed.");
        assertThat(changes(files, changed))
                .hasSize(4)
                .contains("It no longer shows get_book.", "It now shows lend_book.", "Its page changed.")
                .anyMatch(message -> message.contains("https://cdn.example"));
    }

    private static List<String> changes(Workspace before, Workspace after) {
        return ContractDiff.between(before.load(), after.load()).stream()
                .map(change -> (change.breaking() ? "Breaking: " : "") + change.message())
                .toList();
    }

    private static Workspace withView(Path root) {
        return Workspace.library(root)
                .write(HOME + "view.json", DECLARATION)
                .write(HOME + "index.html", "<!doctype html><link rel=stylesheet href=a.css><script src=a.js></script>")
                .write(HOME + "a.css", "p {}")
                .write(HOME + "a.js", "show();");
    }

    private View view() {
        return files.load().get(0).features().resolved().views().get(0);
    }

    private List<String> findings() {
        return Lint.of(files.root()).diagnostics().stream()
                .map(found -> "%s:%d:%d %s %s %s"
                        .formatted(
                                found.at().file().getFileName(),
                                found.at().line(),
                                found.at().column(),
                                found.rule().id(),
                                found.message(),
                                found.hint()))
                .toList();
    }
}
