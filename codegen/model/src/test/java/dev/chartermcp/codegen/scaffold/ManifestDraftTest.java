package dev.chartermcp.codegen.scaffold;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.codegen.choice.Choice;
import dev.chartermcp.codegen.description.Description;
import dev.chartermcp.codegen.diagnostics.Progress;
import dev.chartermcp.common.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.yaml.snakeyaml.Yaml;
import tools.jackson.databind.JsonNode;

class ManifestDraftTest {
    @TempDir
    Path folder;

    private Import last;

    @Test
    void nothingIsAssumedOfAnApiThatSaysNothing() throws IOException {
        assertThat(backendOf("", "")).isEqualTo(yaml("""
                actAs: undecided
                identityHeaders: {}
                credentials: {required: false}
                errors: {notFound: any, unauthorized: toolError, failures: []}"""));
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            type: http, scheme: Bearer                | type: bearer
            type: http, scheme: basic                 | type: basic
            type: http, scheme: Token                 | type: header, field: Authorization, prefix: 'Token '
            type: openIdConnect, openIdConnectUrl: /a | type: bearer
            type: apiKey, in: cookie, name: sid       | type: cookie, field: sid
            type: apiKey, in: query, name: api key    | type: query, field: api key
            type: apiKey, in: header, name: X-Key, description: Not a bearer token | type: header, field: X-Key
            type: apiKey, in: header, name: Authorization | type: header, field: Authorization
            type: apiKey, in: header, name: authorization, description: Bearer Token authentication | type: header, field: authorization, prefix: 'Bearer '
            type: apiKey, in: header, name: Authorization, description: 'Must be prepended with "token" and a space' | type: header, field: Authorization, prefix: 'token '
            type: apiKey, in: header, name: Authorization, description: 'Send `Authorization: SSWS <key>`' | type: header, field: Authorization, prefix: 'SSWS '
            type: http, scheme: digest                |
            type: apiKey, in: header, name: Host      |
            type: mutualTLS                           |
            """)
    void aSchemeIsDraftedOrNoted(String described, String drafted) throws IOException {
        JsonNode schemes = backendOf("components: {securitySchemes: {myOAuth_Key: {" + described + "}}}", "")
                .at("/credentials/schemes");

        if (drafted == null) {
            assertThat(schemes).isEmpty();
            assertThat(last.notes()).anyMatch(note -> note.contains("myOAuth_Key"));
        } else {
            assertThat(schemes).containsExactly(yaml("{name: my-oauth-key, " + drafted + "}"));
            assertThat(last.notes()).anyMatch(note -> note.startsWith("SHOP_TOKEN is sent"));
        }
    }

    @Test
    void operationsThatTakeOtherSchemesOrNoneAreListed() throws IOException {
        JsonNode backend =
                backendOf("""
                security: [{app: [read], key: []}]
                components:
                  securitySchemes:
                    app: {type: oauth2, flows: {clientCredentials: {tokenUrl: /token, scopes: {read: a, write: b, all: c}}}}
                    key: {type: apiKey, in: header, name: X-Key}
                    Key: {type: apiKey, in: query, name: key}""", "", "", "security: []", "security: [{}, {Key: []}]", "security: [{app: [write]}]");

        assertThat(backend.path("credentials")).isEqualTo(yaml("""
                required: false
                schemes:
                  - {name: app, type: bearer, tokenUrl: /token, scopes: [read, write]}
                  - {name: key, type: header, field: X-Key}
                  - {name: key-2, type: query, field: key}
                usual: [app, key]
                operations: {op2: [], op3: [key-2], op4: [app]}"""));
        assertThat(last.notes()).contains("SHOP_CREDENTIAL_KEY_2 is sent in the query parameter key.");
    }

    @Test
    void onlyAServerThatIsNotTheDocumentsGetsASetting() throws IOException {
        String files = "servers: [{url: 'https://{host}/v2/', variables: {host: {default: files.shop.example}}}]";
        String same = "servers: [{url: 'https://shop.example'}]";
        JsonNode expected = yaml("[{name: files, url: 'https://files.shop.example/v2', operations: [op2]}]");

        assertThat(backendOf("servers: [{url: 'https://shop.example/'}]", "", same, files)
                        .path("servers"))
                .isEqualTo(expected);
        assertThat(backendOf("", same, same, files).path("servers")).isEqualTo(expected);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            schema: {type: object, properties: {ok: {type: boolean, enum: [true]}}}                         | {pointer: /ok, value: false}
            schema: {type: object, properties: {success: {type: boolean}, errors: {type: array}}}           | {pointer: /success, value: false}
            schema: {type: object, properties: {status: {enum: [ok, error]}, message: {type: string}}}      | {pointer: /status, value: error}
            schema: {type: object, properties: {ok: {type: boolean}}}, example: {ok: false, error: no_room} | {pointer: /ok, value: false}
            schema: {type: object, properties: {success: {type: boolean}}}                                  |
            schema: {type: object, properties: {status: {enum: [new, busy, done, error]}, error: {type: string}}} |
            """)
    void aFailureInsideASuccessIsDraftedOnlyWhereItIsShown(String media, String failure) throws IOException {
        JsonNode backend =
                backendOf("", "responses: {'200': {description: Any, content: {application/json: {" + media + "}}}}");

        assertThat(backend.at("/errors/failures")).isEqualTo(yaml(failure == null ? "[]" : "[" + failure + "]"));
    }

    /** Each of {@code operations} is more keys for one GET. */
    private JsonNode backendOf(String keys, String... operations) throws IOException {
        String paths = IntStream.range(0, operations.length)
                .mapToObj(i -> "  /p%1$d: {get: {operationId: op%1$d, summary: Reads, %2$s%3$s}}\n"
                        .formatted(
                                i,
                                operations[i].contains("responses") ? "" : "responses: {'204': {description: Done}}, ",
                                operations[i]))
                .collect(Collectors.joining());
        Path file = Files.writeString(
                folder.resolve("shop.yaml"),
                "openapi: 3.1.0\ninfo: {title: Shop, version: '1'}\n" + keys + "\npaths:\n" + paths);
        last = Import.draft(Description.read(file.toString()), Choice.ALL, folder.resolve("shop"), Progress.NONE);
        assertThat(last.result().diagnostics()).isEmpty();
        assertThat(last.skipped()).isEmpty();
        return yaml(Files.readString(folder.resolve("shop/catalogue.yaml"))).path("backend");
    }

    private static JsonNode yaml(String text) {
        return Json.MAPPER.valueToTree(new Yaml().load(text));
    }
}
