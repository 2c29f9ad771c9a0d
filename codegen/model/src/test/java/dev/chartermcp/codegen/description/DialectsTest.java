package dev.chartermcp.codegen.description;

import static dev.chartermcp.codegen.Imported.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.codegen.Imported;
import dev.chartermcp.codegen.Workspace;
import dev.chartermcp.common.Json;
import dev.chartermcp.spi.contract.Operation;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;

/** However a description is written, it gives the same operations. */
class DialectsTest {
    private static final String SWAGGER = """
            swagger: '2.0'
            consumes: [application/json]
            produces: [application/json]
            securityDefinitions:
              basic: {type: basic}
              machine: {type: oauth2, flow: application, tokenUrl: 'https://a.test/token', scopes: {}}
            parameters:
              Id: {name: id, in: path, required: true, type: integer, minimum: 1}
            responses:
              Pet: {description: It, schema: {$ref: '#/definitions/Pet'}}
            definitions:
              Pet: {type: object, required: [name], properties: {name: {type: string}, age: {type: integer, x-nullable: true}}}
            paths:
              /pets/{id}:
                parameters: [{$ref: '#/parameters/Id'}]
                put:
                  parameters: [{name: pet, in: body, required: true, schema: {$ref: '#/definitions/Pet'}}]
                  responses: {200: {$ref: '#/responses/Pet'}}
                post:
                  parameters:
                    - {name: photo, in: formData, type: file, required: true, description: A photo.}
                    - {name: tags, in: formData, type: array, items: {type: string}, collectionFormat: multi}
                  responses: {204: {description: Stored}}
                patch:
                  parameters: [{name: tags, in: formData, type: array, items: {type: string}}]
                  responses: {204: {description: Stored}}
                get:
                  produces: [image/png]
                  responses: {200: {description: A photo, schema: {type: file}}}
            """;

    private static final String OPENAPI = """
            openapi: 3.0.3
            info: {title: shop}
            components:
              securitySchemes:
                basic: {type: http, scheme: basic}
                machine: {type: oauth2, flows: {clientCredentials: {tokenUrl: 'https://a.test/token', scopes: {}}}}
              schemas:
                Pet: {type: object, required: [name], properties: {name: {type: string}, age: {type: integer, nullable: true}}}
            paths:
              /pets/{id}:
                parameters: [{name: id, in: path, required: true, schema: {type: integer, minimum: 1}}]
                put:
                  requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/Pet'}}}}
                  responses: {200: {description: It, content: {application/json: {schema: {$ref: '#/components/schemas/Pet'}}}}}
                post:
                  requestBody:
                    required: true
                    content:
                      multipart/form-data:
                        schema:
                          type: object
                          required: [photo]
                          properties: {photo: {type: string, format: binary, description: A photo.}, tags: {type: array, items: {type: string}}}
                        encoding: {tags: {style: form, explode: true}}
                  responses: {204: {description: Stored}}
                patch:
                  requestBody:
                    required: false
                    content:
                      application/x-www-form-urlencoded:
                        schema: {type: object, properties: {tags: {type: array, items: {type: string}}}}
                        encoding: {tags: {style: form, explode: false}}
                  responses: {204: {description: Stored}}
                get:
                  responses: {200: {description: A photo, content: {image/png: {schema: {type: string, format: binary}}}}}
            """;

    /** Settings that are read whole. */
    private static final Set<String> STAYING = Set.of("flows", "encoding", "securityDefinitions", "securitySchemes");

    @TempDir
    Path folder;

    @Test
    void swaggerGivesWhatItsOpenApiTwinGives() {
        assertThat(snapshot(SWAGGER)).isEqualTo(snapshot(OPENAPI));
    }

    @ParameterizedTest
    @CsvSource({
        "query, '', FORM, false", "query, csv, FORM, false", "query, multi, FORM, true",
                "query, ssv, SPACE_DELIMITED, false",
        "query, pipes, PIPE_DELIMITED, false", "query, tsv, TAB_DELIMITED, false", "header, csv, SIMPLE, false",
                "header, pipes, PIPE_DELIMITED, false"
    })
    void aCollectionFormatIsAStyle(String in, String format, Operation.Style style, boolean explode) {
        Operation.Parameter parameter = Imported.from(folder, """
                swagger: '2.0'
                paths: {/a: {get: {parameters: [{name: q, in: %s, type: array, items: {type: string}, collectionFormat: '%s'}]}}}
                """.formatted(in, format))
                .operation()
                .parameters()
                .get(0);

        assertThat(parameter.style()).isEqualTo(style);
        assertThat(parameter.explode()).isEqualTo(explode);
    }

    @ParameterizedTest
    @ValueSource(strings = {SWAGGER, OPENAPI})
    void anyPartMayStandInAFileOfItsOwn(String description) {
        JsonNode whole = snapshot(description);

        for (int seed = 0; seed < 12; seed++) {
            JsonNode root = json(description.replace("'#/", "'api.yaml#/"));
            split(root, new Random(seed), "part");

            assertThat(snapshot(root.toString())).as("seed %d: %s", seed, root).isEqualTo(whole);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /a/:id/b/:other     | {name: id, in: path}              | /a/{id}/b/{other} | path id, path other
            /a/:pet-id.json     | {name: pet-id, in: path}          | /a/{pet-id}.json  | path pet-id
            /a/{id}:id          | {name: id, in: path}              | /a/{id}:id        | path id
            /a:list             | {name: q, in: query}              | /a:list           | query q
            /a?q={text}&raw     | {name: text, in: path}            | /a?raw            | query q
            /a{?q,page}         | {name: q, in: query}              | /a                | query page, query q
            /a?q=               | {name: q, in: query}              | /a                | query q
            /a?type=pet#rename  | {name: type, in: query}           | /a?type=pet#rename | ''
            """)
    void aPathMayBeWrittenInOtherWays(String written, String parameter, String path, String parameters) {
        Operation operation = Imported.from(
                        folder,
                        "{openapi: 3.0.0, paths: {'%s': {get: {parameters: [%s, schema: {type: string}}]}}}}"
                                .formatted(written, parameter.replace("}", "")))
                .operation();

        assertThat(operation.path()).isEqualTo(path);
        assertThat(operation.parameters().stream()
                        .map(each -> each.in() + " " + each.name())
                        .sorted()
                        .collect(Collectors.joining(", ")))
                .isEqualTo(parameters);
    }

    @Test
    void pathsThatBecomeOneKeepBothOperations() {
        Imported imported =
                Imported.from(folder, "{openapi: 3.0.0, paths: {'/a?x={x}': {get: {}}, '/a?y={y}': {get: {}}}}");

        assertThat(imported.catalogue().backend().operations())
                .extracting(Operation::path)
                .containsExactly("/a", "/a#2");
    }

    @Test
    void whatOpenApi32AddsIsRead() {
        Imported imported = Imported.from(folder, """
                openapi: 3.2.0
                components: {mediaTypes: {Search: {schema: {properties: {text: {type: string}}}}}}
                paths:
                  /a:
                    query: {requestBody: {content: {application/json: {$ref: '#/components/mediaTypes/Search'}}}}
                    additionalOperations:
                      COPY: {requestBody: {content: {application/jsonl: {itemSchema: {type: object}}}}}
                """);

        assertThat(imported.catalogue().backend().operations())
                .extracting(Operation::method)
                .containsExactly("QUERY", "COPY");
        assertThat(imported.operation().body().schema().path("properties").propertyNames())
                .containsExactly("text");
        assertThat(imported.catalogue()
                        .backend()
                        .operations()
                        .get(1)
                        .body()
                        .schema()
                        .path("type")
                        .asString())
                .isEqualTo("string");
    }

    @Test
    void aBrokenReferenceCostsOnlyWhatNeedsIt() {
        Imported imported = Imported.from(folder, """
                openapi: 3.1.0
                info: {title: Twice, title: Again}
                x-loop: {$ref: '#/x-loop/inner'}
                paths:
                  /item: {$ref: gone.yaml}
                  /loop: {$ref: '#/x-loop'}
                  /a:
                    get: {responses: {204: {}, 404: {$ref: '#/nowhere'}}}
                    put: {$ref: '#/nowhere'}
                    post: {parameters: {$ref: '#/nowhere'}}
                    patch: {requestBody: {content: {application/json: {$ref: '#/nowhere'}}}}
                """);

        String nothing = "\"#/nowhere\" leads to nothing.";
        assertThat(imported.draft().skipped())
                .isEqualTo(Map.of(
                        "/item",
                        "\"gone.yaml\" leads to nothing.",
                        "/loop",
                        "This reference leads back to itself.",
                        "PUT /a",
                        nothing,
                        "POST /a",
                        nothing,
                        "PATCH /a",
                        nothing));
        assertThat(imported.draft().notes())
                .anyMatch(note -> note.endsWith("\"title\" is already set on line 2. The first was kept."));
    }

    private JsonNode snapshot(String description) {
        return Json.MAPPER.valueToTree(Imported.from(folder, description).catalogue());
    }

    private void split(JsonNode node, Random random, String name) {
        List<String> keys = List.copyOf(node.propertyNames());
        for (int i = 0; i < node.size(); i++) {
            JsonNode part = node.isArray() ? node.get(i) : node.get(keys.get(i));
            if (!part.isContainer() || (node.isObject() && STAYING.contains(keys.get(i)))) {
                continue;
            }
            split(part, random, name + "-" + i);
            if (random.nextInt(3) == 0) {
                new Workspace(folder).write(name + "-" + i + ".json", part.toString());
                JsonNode ref = Json.object().put("$ref", name + "-" + i + ".json");
                if (node instanceof ArrayNode array) {
                    array.set(i, ref);
                } else {
                    node.asObject().set(keys.get(i), ref);
                }
            }
        }
    }
}
