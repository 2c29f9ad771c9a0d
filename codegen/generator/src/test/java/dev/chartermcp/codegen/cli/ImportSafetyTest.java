package dev.chartermcp.codegen.cli;

import static dev.chartermcp.codegen.cli.Run.cli;
import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.codegen.Workspace;
import dev.chartermcp.codegen.diagnostics.Findings;
import dev.chartermcp.codegen.schema.Applicator;
import dev.chartermcp.codegen.schema.Schema;
import dev.chartermcp.codegen.settings.ServerSettings;
import dev.chartermcp.codegen.source.SourceFiles;
import dev.chartermcp.spi.contract.Marks;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** An imported tool acts on whom its arguments name, shows no secret and asks for no credential. */
class ImportSafetyTest {
    @TempDir
    Path contracts;

    @TempDir
    Path elsewhere;

    @ParameterizedTest
    @CsvSource({"userId, string", "user_id, string", "userId, integer"})
    void aUserIdIsAnOrdinaryArgument(String name, String type) {
        importing("""
                /users/{%s}: {delete: {operationId: a, parameters: [{name: %1$s, in: path, schema: {type: %s}}], responses: {204: {}}}}""".formatted(name, type));
        assertThat(tool("a").path("backend").propertyNames()).containsExactly("operationId");
        assertThat(tool("a").at("/inputSchema/required/0").asString()).isEqualTo(name);
    }

    @ParameterizedTest
    @CsvSource({"'', userId", "'overwriteIdentity: true', targetUserId"})
    void aNewToolIsNotBoundToTheCallerEither(String key, String argument) {
        Workspace library = Workspace.library(contracts)
                .edit("library/catalogue.yaml", "modes:", key + "\nmodes:")
                .edit(
                        "library/backend.openapi.yaml",
                        "max-count, in: query, schema: {type: integer}",
                        "userId, in: query, schema: {type: string}");
        assertThat(newListBooks().code()).isZero();
        assertThat(library.tool("list_books").binding().callerFields()).isEmpty();
        assertThat(library.tool("list_books").input().properties()).containsOnlyKeys(argument);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            pin              ; {type: string, format: password}                            ; true
            answer           ; {type: integer, writeOnly: true}                            ; true
            login            ; {writeOnly: true, properties: {name: {type: string}}}       ; true
            pins             ; {type: array, items: {type: string, format: password}}      ; true
            pins             ; {additionalProperties: {type: string, format: password}}    ; true
            pin              ; {oneOf: [{type: string, format: password}, {type: integer}]} ; true
            client_secret    ; {type: string, nullable: true}                              ; true
            accessToken      ; {type: string}                                              ; true
            APIKey           ; {}                                                          ; true
            private-key-pem  ; {type: string}                                              ; true
            SecretAccessKey  ; {type: string}                                              ; true
            credentials      ; {type: object}                                              ; true
            token            ; {type: string}                                              ; true
            token            ; {type: string, description: Gives the next page.}           ; false
            upload_token     ; {type: string, description: An access token for uploads.}   ; true
            upload_token     ; {type: string, description: Names the upload.}              ; false
            page_token       ; {type: string, description: An access token.}               ; false
            next_page_token  ; {type: string}                                              ; false
            continuationToken ; {type: string}                                             ; false
            total_tokens     ; {type: integer}                                             ; false
            user_tokens      ; {type: integer}                                             ; false
            valid_token      ; {type: string}                                              ; false
            token_type       ; {type: string}                                              ; false
            has_password     ; {type: boolean}                                             ; false
            secrets          ; {type: string, enum: [read, write]}                         ; false
            secretName       ; {type: string}                                              ; false
            masked_api_key   ; {type: string}                                              ; false
            public_key       ; {type: string}                                              ; false
            """)
    void aSecretInAReplyIsMarkedAndListed(String name, String schema, boolean secret) {
        Run run = importing(answering("{properties: {apps: {items: {properties: {%s: %s}}}}}".formatted(name, schema)));
        Schema app = new Workspace(contracts)
                .tool("a")
                .output()
                .properties()
                .get("apps")
                .oneOrAny(Applicator.ITEMS);
        assertThat(app.properties().get(name).marked(Marks.SECRET)).isEqualTo(secret);
        assertThat(run.out().contains("\"%s\" is secret".formatted(name))).isEqualTo(secret);
    }

    @Test
    void aShapeIsSecretOnlyWhereItsUserSaysSo() {
        new Workspace(elsewhere).write("Login.yaml", "properties: {name: {type: string}}");
        importing(answering("{properties: {hidden: {$ref: Login.yaml, writeOnly: true}, shown: {$ref: Login.yaml}}}"));
        assertThat(new Workspace(contracts)
                        .tool("a")
                        .listing("")
                        .at("/outputSchema/properties")
                        .propertyNames())
                .containsExactly("shown", "truncated");
    }

    @Test
    void aSecretAmongAlternativesCostsNoTool() {
        String either =
                "{oneOf: [{required: [password], properties: {password: {type: string}}}, {properties: {id: {type: string}}}]}";
        Run run = importing("""
                /a: {post: {operationId: a, requestBody: &both {content: {application/json: {schema: {properties: {login: %s}}}}}, responses: {200: *both}}}""".formatted(either));
        assertThat(run.out()).contains("Wrote 1 tool", "\"password\" is secret");
    }

    @Test
    void aRecursiveReplyNamesItsSecrets() {
        new Workspace(elsewhere)
                .write("User.yaml", "properties: {password: {type: string}, manager: {$ref: User.yaml}}");
        importing(answering("{$ref: User.yaml}"));
        assertThat(operation("/a", "get").path("x-secret-names")).hasToString("[\"password\"]");
    }

    @Test
    void soDoesOneThatIsTooLargeToDescribe() {
        Workspace parts = new Workspace(elsewhere)
                .write("0.yaml", "properties: {client_secret: {type: string}, secret: {$ref: 1.yaml}}");
        for (int level = 1; level <= 20; level++) {
            parts.write(level + ".yaml", "properties: {a: {$ref: %d.yaml}, b: {$ref: %1$d.yaml}}".formatted(level - 1));
        }
        importing(answering("{$ref: 20.yaml}"));
        assertThat(operation("/a", "get").path("x-secret-names")).hasToString("[\"client_secret\"]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            query  ; token      ; description: Authentication token. ; true
            query  ; token      ; required: true                     ; true
            header ; token      ; required: false                    ; true
            header ; X-Api-Key  ; required: true                     ; true
            query  ; appid      ; required: true                     ; true
            header ; x-pass     ; required: true                     ; true
            header ; appid      ; required: true                     ; false
            query  ; token      ; description: From the last page.   ; false
            query  ; token      ; description: From the invitation.  ; false
            query  ; page_token ; required: true                     ; false
            """)
    void aParameterThatIsTheCredentialIsTheServersToFill(String in, String name, String more, boolean credential) {
        Run run = importing("""
                /a: {get: {operationId: a, parameters: [{name: %s, in: %s, %s, schema: {type: string}}], responses: {204: {}}}}
                components: {securitySchemes: {q: {type: apiKey, in: query, name: appid}, h: {type: apiKey, in: header, name: X-Pass}}}""".formatted(name, in, more));
        assertThat(tool("a").at("/inputSchema/properties").has(name)).isEqualTo(!credential);
        assertThat(operation("/a", "get").path("x-credential").toString())
                .isEqualTo(credential ? "[{\"in\":\"%s\",\"name\":\"%s\"}]".formatted(in, name) : "");
        assertThat(run.out().contains("the server sends OTHER_TOKEN there")).isEqualTo(credential);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            token: {type: string, description: Authentication token.}, text: {type: string} ; text
            token: {type: string, description: Authentication token.}                       ; ''
            token: {type: string, description: Authentication token.}, url: {type: string}  ; token url
            token: {type: string, description: From the email.}                             ; token
            key: {type: string}                                                             ; key
            """)
    void aBodyFieldGetsTheCredentialOnlyIfItCannotBeSomeoneElses(String fields, String arguments) {
        importing("""
                /a: {post: {operationId: a, requestBody: {required: true, content: {application/json: {schema: {properties: {%s}}}}}, responses: {204: {}}}}
                components: {securitySchemes: {q: {type: apiKey, in: query, name: key}}}""".formatted(fields));
        Workspace imported = new Workspace(contracts);
        assertThat(String.join(" ", imported.tool("a").input().properties().keySet()))
                .isEqualTo(arguments);
    }

    @Test
    void aTokenThatAnOperationWouldRevokeIsNeverTheServers() {
        importing("""
                /token: {delete: {operationId: a, requestBody: {content: {application/json: {schema: {properties: {access_token: &token {type: string, description: The access token.}}}}}}, responses: {204: {}}}}
                  /revoke: {post: {operationId: b, parameters: [{name: access_token, in: query, schema: *token}], responses: {204: {}}}}""");
        assertThat(new Workspace(contracts).load().get(0).tools())
                .hasSize(2)
                .allMatch(tool -> tool.input().properties().containsKey("access_token"));
        assertThat(new Workspace(contracts).text("other/backend.openapi.yaml")).doesNotContain("x-credential");
    }

    @Test
    void aSecretThatOnlyAnExampleShowsIsNamed() {
        importing("""
                /a: {get: {responses: {200: {content: {application/json: {schema: {type: object}, example: {bot: {bot_access_token: x}, page_token: y}}}}}}}""");
        assertThat(operation("/a", "get").path("x-secret-names")).hasToString("[\"bot_access_token\"]");
    }

    @Test
    void aNewToolAsksForNoCredential() {
        String file = "library/backend.openapi.yaml";
        String key = "{name: api_key, in: query, required: true, schema: {type: string}}";
        Workspace library =
                Workspace.library(contracts).edit(file, "{name: max-count, in: query, schema: {type: integer}}", key);
        assertThat(newListBooks().err()).contains("x-credential: [{\"in\":\"query\",\"name\":\"api_key\"}]");

        library.edit(
                file,
                "operationId: listBooks",
                "operationId: listBooks\n      x-credential: [{in: query, name: api_key}]");
        assertThat(newListBooks().out()).contains("\"api_key\" is the server's to fill");

        library.edit(file, key, key.replace("api_key, in: query", "Authorization, in: header"));
        assertThat(newListBooks().code()).isZero();
        assertThat(library.tool("list_books").input().properties()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "redis, REDIS_URL",
        "public, PUBLIC_URL",
        "llm-base, LLM_BASE_URL",
        "shelf, SHELF_TOKEN",
        "books, /mcp/books"
    })
    void aNameThatWouldClaimWhatIsTakenIsRefused(String name, String taken) {
        contracts = contracts.resolve("contracts");
        new Workspace(contracts.getParent())
                .write(ServerSettings.RUNTIME_FILE, "sections: {}")
                .write(ServerSettings.REPOSITORY_FILE, "sections: {Embedded: [[LLM_BASE_URL, '', A model.]]}");
        Workspace.library(contracts)
                .edit(
                        "library/catalogue.yaml",
                        "modes:",
                        "endpoints: [books]\nbackend: {credentialSetting: SHELF_TOKEN}\nmodes:");
        Run run = importing(answering("{}"), name);
        assertThat(run.code()).isEqualTo(2);
        assertThat(run.err()).contains("would claim " + taken);
        assertThat(contracts.resolve(name)).doesNotExist();
    }

    private static String answering(String schema) {
        return "/a: {get: {operationId: a, responses: {200: {content: {application/json: {schema: %s}}}}}}"
                .formatted(schema);
    }

    private Run newListBooks() {
        return cli("new-tool", "--operation", "listBooks", "--catalogue", contracts.resolve("library"));
    }

    private JsonNode tool(String name) {
        return new Workspace(contracts).json("other/tools/" + name + ".json");
    }

    private JsonNode operation(String path, String method) {
        return SourceFiles.read(contracts.resolve("other/backend.openapi.yaml"), new Findings())
                .orElseThrow()
                .get("paths")
                .get(path)
                .get(method)
                .value();
    }

    private Run importing(String paths) {
        Run run = importing(paths, "other");
        assertThat(run.code()).as(run.toString()).isZero();
        return run;
    }

    private Run importing(String paths, String name) {
        new Workspace(elsewhere).write("api.yaml", "openapi: 3.0.3\npaths:\n  " + paths);
        return cli("import", elsewhere.resolve("api.yaml"), "--name", name, "--out", contracts);
    }
}
