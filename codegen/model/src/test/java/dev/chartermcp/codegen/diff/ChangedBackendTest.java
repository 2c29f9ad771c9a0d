package dev.chartermcp.codegen.diff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.codegen.Workspace;
import dev.chartermcp.codegen.diff.change.Change;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChangedBackendTest {
    private static final String KEYS = "backend: {keys: {prefix: m_, operation: checkKey%s}}";

    @TempDir
    Path before;

    @TempDir
    Path after;

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            tenancy: organization | true | tenancy | now belong to organisations
            modeSetting: EDITION | true | `` | chosen by PLATFORM_MODE, and now is by EDITION
            backend: {identityHeaders: {organizationId: X-MCP-Organization-Id, scopeType: X-MCP-Scope-Type}} | true | backend.identityHeaders.userId | and is now unset
            backend: {errors: {message: [/detail]}} | false | backend.errors.message | and is now ["/detail"]
            backend: {errors: {code: [/reason]}} | true | backend.errors.code | and is now ["/reason"]
            backend: {errors: {failures: []}} | true | backend.errors.failures | and is now []
            backend: {actAs: own-key} | true | backend.actAs | It acted as service, and now acts as own-key
            backend: {actAs: "header:Sudo"} | true | backend.actAs | now acts as header:Sudo
            backend: {actAs: onw-key} | true | backend.actAs | now acts as onw-key
            backend: {actAs: undecided} | true | backend.actAs | now acts as undecided
            backend: {userCheck: {write: admin}} | true | backend.userCheck.write | It was "write"
            backend: {errors: {hints: {GONE: Look elsewhere.}}} | false | backend.errors.hints | hints
            """)
    void isCalledOut(String lines, boolean breaking, String path, String words) throws IOException {
        assertThat(changes("", lines)).singleElement().satisfies(change -> {
            assertThat(change.breaking()).isEqualTo(breaking);
            assertThat(change.path()).isEqualTo(path);
            assertThat(change.message()).contains(words);
        });
    }

    @Test
    void goingBackToOneCredentialSaysWhatUsersGain() throws IOException {
        assertThat(changes("backend: {actAs: own-key}", "")).singleElement().satisfies(change -> {
            assertThat(change.breaking()).isTrue();
            assertThat(change.message()).contains("Every user has all the access");
        });
    }

    @Test
    void aHeaderThatWasNotSentMayNotStart() throws IOException {
        assertThat(changes("backend: {identityHeaders: {}}", "backend: {identityHeaders: {userId: X-Who}}"))
                .extracting(Change::message)
                .containsExactly("It was unset, and is now \"X-Who\".");
    }

    @Test
    void aKeyCheckKeepsItsFieldsAndCodes() throws IOException {
        assertThat(changes(
                        KEYS.formatted(""),
                        KEYS.formatted(", field: key, reply: {userId: /id}, codes: {clientKey: BAD}")))
                .allMatch(Change::breaking)
                .extracting(Change::path)
                .containsExactly("backend.keys.field", "backend.keys.reply.userId", "backend.keys.codes.clientKey");
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            [{name: a}, {name: c}] | The API b was removed.
            [{name: a}, {name: b}] | Through the API b: It acted as own-key
            [{name: a}, {name: b, backend: {actAs: own-key}, operations: [checkKey]}] | Through the API b:
            [{name: a}, {name: b, backend: {actAs: own-key}, pathPrefix: {from: /, to: /v2/}}] | /v2/
            """)
    void eachApiIsHeldToWhatItOffered(String now, String words) throws IOException {
        assertThat(changes("apis: [{name: a}, {name: b, backend: {actAs: own-key}}]", "apis: " + now))
                .filteredOn(Change::breaking)
                .isNotEmpty()
                .allMatch(change -> change.message().contains(words));
    }

    @Test
    void aFurtherApiBreaksNothing() throws IOException {
        assertThat(changes("", "apis: [{name: a}, {name: b, operations: [], backend: {actAs: own-key}}]"))
                .hasSize(2)
                .noneMatch(Change::breaking);
    }

    @Test
    void writingADefaultOutIsNoChange() throws IOException {
        assertThat(
                        changes(
                                "",
                                "tenancy: user\nmodeSetting: PLATFORM_MODE\nbackend: {userCheck: {operation: getUserAccess}, errors: {failures: [{pointer: /success, value: false}]}}"))
                .isEmpty();
        assertThat(changes(KEYS.formatted(""), "tenancy: organization\n" + KEYS.formatted(", field: apiKey")))
                .isEmpty();
    }

    private List<Change> changes(String old, String now) throws IOException {
        new Workspace(before).add("members.txt").edit("members/catalogue.yaml", "modes:", old + "\nmodes:");
        new Workspace(after).add("members.txt").edit("members/catalogue.yaml", "modes:", now + "\nmodes:");
        try (Versions versions = new Versions(after)) {
            return ContractDiff.between(versions.load(before.toString()), versions.load(after.toString()));
        }
    }
}
