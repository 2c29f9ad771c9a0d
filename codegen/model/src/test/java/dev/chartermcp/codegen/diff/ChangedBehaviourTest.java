package dev.chartermcp.codegen.diff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.codegen.Workspace;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Changes that leave every schema as it was, and yet change what a call does. */
class ChangedBehaviourTest {
    private static final String TOOL = "loans/tools/pass_on.json";

    @TempDir
    Path before;

    @TempDir
    Path after;

    @ParameterizedTest(name = "{1} to {2}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            tools/pass_on.json | "caller": {"by": "userId"}, | `` | It filled the query parameter by with the caller's userId, and now with nothing
            tools/pass_on.json | "by": "userId" | "for": "userId" | It filled the query parameter for with nothing
            tools/pass_on.json | "by": "userId" | "by": "organizationId" | and now with the caller's organizationId
            tools/pass_on.json | "from", "taker": "to" | "to", "taker": "from" | giver: It went to the query parameter from, and now goes to the query parameter to
            tools/pass_on.json | "giver", "b": "taker" | "taker", "b": "giver" | hand_on, input a: It went to
            tools/pass_on.json | "passOn" | "takeBack" | It called passOn, and now calls takeBack
            tools/pass_on.json | "copy" | "body": "note", "copy" | now goes to the whole body
            tools/pass_on.json | "copy" | "wrap": "reply", "copy" | is now in reply
            tools/pass_on.json | "loan": "id" | "loan": "book" | It was a copy of id, and is now a copy of book
            tools/pass_on.json | "done": true | "done": false | It was always true, and is now always false
            tools/pass_on.json | {"done": true} | {} | It was always true, and is now left to the reply
            tools/pass_on.json | , "x-secret": true | `` | It is no longer secret
            backend.openapi.yaml | [code] | [] | It is no longer secret
            backend.openapi.yaml | in: query, name: token | in: body, name: token | credential goes to other fields
            catalogue.yaml | modes: | overwriteIdentity: true~modes: | now acts on the caller
            catalogue.yaml | LOANS_URL, credentialSetting: LOANS_TOKEN | LOANS_TOKEN, credentialSetting: LOANS_URL | changed places
            catalogue.yaml | staff, public | public, staff | Its default mode was staff
            """)
    void isBreaking(String file, String old, String replacement, String words) {
        loans(before);
        loans(after).edit("loans/" + file, old, replacement.replace('~', '\n'));
        assertBreaks(before, after, words);
    }

    @Test
    void anArgumentMayBeRenamedUnderAnAlias() throws IOException {
        loans(before)
                .edit(
                        TOOL,
                        "\"aliases\": [{\"name\": \"hand_on\", \"arguments\": {\"a\": \"giver\", \"b\": \"taker\"}}],",
                        "");
        Workspace renamed = loans(after);
        renamed.write(
                "loans/tools/give.json",
                renamed.text(TOOL)
                        .replace("pass_on", "give")
                        .replace("hand_on", "pass_on")
                        .replace("giver", "owner")
                        .replace("\"a\": \"owner\", \"b\": \"taker\"", "\"giver\": \"owner\""));
        Files.delete(after.resolve(TOOL));
        assertSafe(before, after);
    }

    @Test
    void aHandlerMayReplaceABindingThatPromisedNothingMore() {
        Workspace bound = loans(before);
        withHandler(loans(after));
        assertBreaks(before, after, "the caller's userId, which a handler cannot be shown to do");

        bound.edit(TOOL, "\"caller\": {\"by\": \"userId\"},", "");
        assertBreaks(before, after, "It withheld code");

        Stream.of(before, after)
                .forEach(root -> new Workspace(root).edit("loans/backend.openapi.yaml", "[code]", "[]"));
        assertSafe(before, after);
        assertBreaks(after, before, "the checks that its handler made");
    }

    @Test
    void aHandlersAliasKeepsItsArgumentsInPlace() {
        withHandler(loans(before));
        withHandler(loans(after)).edit(TOOL, "\"giver\", \"b\": \"taker\"", "\"taker\", \"b\": \"giver\"");
        assertBreaks(before, after, "It went to giver, and now goes to taker");
    }

    @Test
    void overwritingMayStartWhereNothingIsBoundToTheCallerButNotStop() {
        Workspace.library(before);
        Workspace.library(after).edit("library/catalogue.yaml", "modes:", "overwriteIdentity: true\nmodes:");
        assertSafe(before, after);
        assertBreaks(after, before, "is now refused");
    }

    @Test
    void aResourceKeepsItsTool() {
        String resource = """
                {"name": "book", "title": "Book", "description": "A book.", "uri": "library://books/{bookId}", "tool": "%s"}""";
        Workspace.library(before).write("library/resources/book.json", resource.formatted("get_book"));
        Workspace.library(after).write("library/resources/book.json", resource.formatted("lend_book"));
        assertBreaks(before, after, "It now reads with lend_book");
    }

    private static Workspace loans(Path root) {
        return new Workspace(root).add("loans.txt");
    }

    private static Workspace withHandler(Workspace loans) {
        return loans.write(TOOL, loans.text(TOOL).replaceFirst("\"backend\".*", ""));
    }

    private static void assertBreaks(Path old, Path now, String words) {
        assertThat(report(old, now).lines()).anyMatch(line -> line.startsWith("BREAKING") && line.contains(words));
    }

    private static void assertSafe(Path old, Path now) {
        assertThat(report(old, now)).doesNotContain("BREAKING");
    }

    private static String report(Path old, Path now) {
        try (Versions versions = new Versions(now)) {
            return DiffFormat.TEXT.render(
                    DiffReport.between(versions.load(old.toString()), versions.load(now.toString())));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
