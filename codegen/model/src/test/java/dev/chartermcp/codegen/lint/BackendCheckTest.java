package dev.chartermcp.codegen.lint;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.codegen.Workspace;
import dev.chartermcp.codegen.model.OperationContract;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BackendCheckTest {
    @TempDir
    Path contracts;

    /** What is added to catalogue.yaml, and the words of its finding; none if it is clean. */
    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            backend: {} |
            backend: {userCheck: {operation: getMember, parameter: login}} |
            backend: {userCheck: {operation: getMembr}} | Did you mean "getMember"
            backend: {userCheck: {write: admin}} | no backend operation "getUserAccess"
            backend: {userCheck: {operation: getMember}} | no path parameter "userId"
            backend: {userCheck: {operation: checkKey}} | checkKey is a POST
            backend: {keys: {prefix: m_, operation: checkKey, field: key}} |
            backend: {keys: {prefix: m_, operation: checkKey}} |
            backend: {keys: {prefix: m_, operation: checkKey, field: kee}} | no body field "kee"
            backend: {keys: {prefix: m_, operation: getMember, field: key}} | getMember is a GET
            backend: {keys: {prefix: m_, operation: absent}} | no backend operation "absent"
            backend: {actAs: undecided} |
            backend: {actAs: "header:Sudo"} |
            backend: {actAs: sudo} | "sudo" is no way to act
            backend: {actAs: "header:Authorization"} | Authorization has another job
            backend: {actAs: "header:x-service-key"} | x-service-key has another job
            backend: {actAs: own-key, ownKey: {check: getMembr}} | Did you mean "getMember"
            backend: {actAs: own-key, ownKey: {check: getMember}} | getMember needs "login"
            backend: {actAs: own-key, ownKey: {check: checkKey}} | checkKey may change something
            backend: {actAs: own-key, ownKey: {scheme: a}} | no scheme "a"
            backend: {identityHeaders: {}} |
            backend: {identityHeaders: {userId: X-Who, scopeType: x-who}} | The header "x-who" is already taken
            backend: {identityHeaders: {userId: authorization}} | authorization has another job
            backend: {identityHeaders: {userId: Host}} | Host has another job
            backend: {identityHeaders: {userId: Content-Length}} | Content-Length has another job
            backend: {identityHeaders: {userId: x-service-key}} | x-service-key has another job
            backend: {errors: {message: [error]}} | meta-schema
            backend: {credentials: {schemes: [{name: a, type: cookie, field: sid}], operations: {getMember: []}}} |
            backend: {credentials: {schemes: [{name: a, type: header}]}} | does not say where its key goes
            backend: {credentials: {schemes: [{name: a, type: header, field: X-MCP-User-Id}]}} | No key can be sent in a header
            backend: {credentials: {schemes: [{name: a, type: basic, prefix: b}]}} | has no prefix
            backend: {credentials: {usual: [a]}} | no scheme "a"
            backend: {credentials: {operations: {getMembr: []}}} | Did you mean "getMember"
            backend: {servers: [{name: a, url: /a, operations: [getMember]}, {name: b, url: /b, operations: [getMember]}]} | "getMember" is already taken
            backend: {urlSetting: MEMBERS_URL_A, servers: [{name: a, url: /a, operations: []}]} | "MEMBERS_URL_A" is already taken
            modeSetting: PLATFORM_MODE |
            modeSetting: EDITION |
            backend: {urlSetting: MEMBERS_API} |
            apis: [{name: a}, {name: b, operations: [getMember], backend: {healthOperation: getMember, keys: null}}] |
            apis: [{name: a, operations: []}, {name: b}] | has only a name
            apis: [{name: a}, {name: a}] | "a" is already taken
            apis: [{name: a}, {name: b, operations: [getMembr]}] | Did you mean "getMember"
            apis: [{name: a}, {name: b, operations: [checkKey], backend: {healthOperation: getMember}}] | no backend operation "getMember"
            apis: [{name: a}, {name: b, backend: {errors: {message: [error]}}}] | meta-schema
            apis: [{name: a}, {name: b, backend: {urlSetting: OTHER}}] | meta-schema
            apis: [{name: a}, {name: b, pathPrefix: {from: /nowhere/, to: /}}] | No path starts with this
            apis: [{name: a}, {name: b, withoutTools: [absent]}] | no tool "absent"
            apis: [{name: a}, {name: b, withoutArguments: {absent: [a]}}] | no tool "absent"
            modeSetting: READ_ONLY | READ_ONLY is one of the server's own settings
            modeSetting: MEMBERS_TOKEN | "MEMBERS_TOKEN" is already taken
            modeSetting: LIBRARY_URL | "LIBRARY_URL" is already taken
            backend: {credentialSetting: MEMBERS_API_KEY} |
            tenancy: organization~backend: {credentialSetting: MEMBERS_API_KEY} | "MEMBERS_API_KEY" is already taken
            tenancy: organization~backend: {credentialSetting: MEMBERS_USER_ID} |
            tenancy: user~backend: {credentialSetting: MEMBERS_API_KEY, keys: {prefix: m_, operation: checkKey}} | "MEMBERS_API_KEY" is already taken
            """)
    void finds(String lines, String words) {
        members(lines);
        Lint lint = Lint.of(contracts);
        assertThat(lint.isClean()).as(lint.report()).isEqualTo(words == null);
        assertThat(lint.report()).contains(words == null ? "" : words);
    }

    @Test
    void cataloguesMayShareTheVariableOfTheirMode() {
        members("modeSetting: EDITION").edit("library/catalogue.yaml", "modes:", "modeSetting: EDITION\nmodes:");
        assertThat(Lint.of(contracts).diagnostics()).isEmpty();
    }

    @Test
    void aToolMaySendTheOrganisationWhereTenancyGivesOne() {
        Workspace loans = new Workspace(contracts)
                .add("loans.txt")
                .edit("loans/tools/pass_on.json", "\"by\": \"userId\"", "\"by\": \"organizationId\"");
        assertThat(Lint.of(contracts).report()).contains("have no organisation");
        loans.edit("loans/catalogue.yaml", "modes:", "tenancy: organization\nmodes:");
        assertThat(Lint.of(contracts).diagnostics()).isEmpty();
    }

    @Test
    void anIdentityHeaderIsNoParameterOfAnOperation() {
        assertThat(parameters(members(""))).containsExactly("login", "x-acting-user");
        assertThat(parameters(members("backend: {identityHeaders: {userId: X-Acting-User}}")))
                .containsExactly("login");
    }

    private static Stream<String> parameters(Workspace members) {
        return members.load().get(1).operation("getMember").orElseThrow().parameters().stream()
                .map(OperationContract.Parameter::name);
    }

    private Workspace members(String lines) {
        return Workspace.library(contracts)
                .add("members.txt")
                .edit("members/catalogue.yaml", "modes:", lines.replace('~', '\n') + "\nmodes:");
    }
}
