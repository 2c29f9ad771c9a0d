package dev.chartermcp.codegen.lint;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.codegen.Workspace;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SafetyLintTest {
    @TempDir
    Path contracts;

    /** An edit to the loans catalogue, and the words of its finding; none if it is clean. */
    @ParameterizedTest(name = "{2}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            tools/pass_on.json | "by": "userId" | "by": "organizationId" | have no organisation
            tools/pass_on.json | "toolset" | "needsTenant": false, "toolset" | A caller without a tenant has no userId
            catalogue.yaml | LOANS_URL | REDIS_URL | REDIS_URL is one of the server's own settings
            catalogue.yaml | LOANS_TOKEN | JWT_SECRET | JWT_SECRET is one of the server's own settings
            catalogue.yaml | LOANS_TOKEN | LOANS_TOKEN, authHeaderSetting: LIBRARY_AUTH_HEADER | "LIBRARY_AUTH_HEADER" is already taken
            catalogue.yaml | LOANS_TOKEN | LIBRARY_USER_ID | "LIBRARY_USER_ID" is already taken
            catalogue.yaml | LOANS_TOKEN | LOANS_API_KEY |
            backend.openapi.yaml | id: {type: string} | id: {type: string, x-secret: true} | "loan", which is secret in the reply
            backend.openapi.yaml | in: query, name: token | in: path, name: token | does not say where the credential goes
            backend.openapi.yaml | [{in: query, name: token}] | token | x-credential is not a list
            backend.openapi.yaml | in: query, name: token | in: body, name: note | "note" is the server's to fill
            backend.openapi.yaml | [code] | [[code]] | not the name of a property
            """)
    void finds(String file, String old, String replacement, String words) {
        Workspace.library(contracts).add("loans.txt").edit("loans/" + file, old, replacement);
        Lint lint = Lint.of(contracts);
        assertThat(lint.isClean()).as(lint.report()).isEqualTo(words == null);
        assertThat(lint.report()).contains(words == null ? "" : words);
    }

    @Test
    void aToolMayTakeAUserIdUnlessItsCatalogueWouldOverwriteIt() {
        Workspace library = Workspace.library(contracts)
                .edit(
                        "library/tools/lend_book.json",
                        "\"days\": {",
                        "\"userId\": {\"type\": \"string\", \"description\": \"Who borrows.\"}, \"days\": {");
        assertThat(Lint.of(contracts).diagnostics()).isEmpty();
        library.edit("library/catalogue.yaml", "modes:", "overwriteIdentity: true\nmodes:");
        assertThat(Lint.of(contracts).report()).contains("identity-argument");
    }
}
