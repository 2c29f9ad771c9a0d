package dev.chartermcp.codegen.scaffold;

import static dev.chartermcp.codegen.Imported.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.codegen.Imported;
import dev.chartermcp.common.Json;
import dev.chartermcp.common.schema.Coercion;
import dev.chartermcp.common.schema.SchemaCheck;
import dev.chartermcp.common.schema.SchemaProblem;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** What a model is shown of a union, and what becomes of the value that it sends. */
class UnionsTest {
    private static final String API = """
            openapi: 3.0.3
            paths:
              /a:
                post:
                  requestBody: {required: true, content: {application/json: {schema: %s}}}
                  responses: {200: {content: {application/json: {schema: {$ref: '#/components/schemas/Vehicle'}}}}}
            components:
              schemas:
                Vehicle:
                  required: [kind]
                  properties: {kind: {type: string}}
                  discriminator: {propertyName: kind, mapping: {van: '#/components/schemas/Van', lorry: Van}}
                Van: {allOf: [{$ref: '#/components/schemas/Vehicle'}, {required: [load], properties: {load: {type: integer}}}]}
                Bike: {allOf: [{$ref: '#/components/schemas/Vehicle'}, {properties: {gears: {type: integer}, lock_password: {type: string}}}]}
                Pet:
                  properties: {is: {type: string}}
                  oneOf: [{$ref: '#/components/schemas/Cat'}, {$ref: '#/components/schemas/Dog'}]
                  discriminator: {propertyName: is}
                Cat: {allOf: [{$ref: '#/components/schemas/Pet'}, {properties: {size: {type: integer}}}]}
                Dog: {allOf: [{$ref: '#/components/schemas/Pet'}, {properties: {size: {type: string, enum: [big]}}}]}
                Place:
                  oneOf:
                    - {required: [shelf], properties: {shelf: {type: string}, row: {type: integer}}}
                    - {required: [crate], properties: {crate: {type: string}}}
                Parent: {oneOf: [{required: [id], properties: {id: {type: integer}}}, {type: string, enum: [root]}]}
                Limit: {anyOf: [{type: integer, minimum: 1}, {type: string, enum: ['']}]}
                Ref: {type: [string, integer], nullable: true}
                Either: {properties: {a: {type: string}, b: {type: string}}, oneOf: [{required: [a]}, {required: [b]}]}
                Filter:
                  required: [all]
                  properties: {all: {type: array, items: {anyOf: [{$ref: '#/components/schemas/Place'}, {$ref: '#/components/schemas/Filter'}]}}}
            """;

    @TempDir
    static Path folder;

    private static Imported imported;

    @BeforeAll
    static void importEach() {
        ObjectNode properties = Json.object();
        for (String name : List.of("Vehicle", "Pet", "Place", "Parent", "Limit", "Ref", "Either", "Filter")) {
            properties.putObject(name.toLowerCase(Locale.ROOT)).put("$ref", "#/components/schemas/" + name);
        }
        imported = Imported.from(
                folder.resolve("each"), API.formatted(Json.object().set("properties", properties)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            /place/description                 | 'Give one of these sets of fields: {shelf, row?} or {crate}.'
            /place/properties                  | {shelf: {type: string}, row: {type: integer}, crate: {type: string}}
            /vehicle/properties/kind           | {type: string, enum: [van, lorry, Bike]}
            /vehicle/properties/load           | {type: integer, description: 'Only if kind is "van" or "lorry", and then required.'}
            /pet/properties/size               | {anyOf: [{type: integer}, {type: string, enum: [big]}]}
            /parent/anyOf                      | [{type: object, required: [id], properties: {id: {type: integer}}}, {type: string, enum: [root]}]
            /limit/anyOf                       | [{type: integer, minimum: 1}, {type: string, description: 'One of: "".'}]
            /ref                               | {anyOf: [{type: string}, {type: integer}]}
            /either/description                | 'Give one of these sets of fields: {a} or {b}.'
            /filter/properties/all/items/description | 'Another Filter, with the fields {all}.'
            """)
    void itIsListedWithOneAlternativeOfEachType(String pointer, String listed) {
        assertThat(imported.listed().path("properties").at(pointer)).isEqualTo(json(listed));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {place: '{"shelf": "7", "row": "2"}'}     | {place: {shelf: '7', row: 2}}
            {place: {shelf: s, row: null}}            | {place: {shelf: s}}
            {vehicle: {kind: lorry, load: '900'}}     | {vehicle: {kind: lorry, load: 900}}
            {pet: {is: Cat, size: '3'}}               | {pet: {is: Cat, size: 3}}
            {parent: '{"id": "5"}'}                   | {parent: {id: 5}}
            {parent: root, limit: '5', ref: '5'}      | {parent: root, limit: 5, ref: '5'}
            {parent: '', limit: '', ref: null}        | {limit: '', ref: null}
            {parent: null, limit: 2.0}                | {limit: 2}
            {filter: {all: ['{"all": [{"all": []}]}']}} | {filter: {all: [{all: [{all: []}]}]}}
            """)
    void quotedValuesAreConvertedWithin(String given, String sent) {
        JsonNode schema = imported.tool().inputSchema();

        JsonNode arguments = Coercion.apply(schema, json(given));

        assertThat(arguments).hasToString(json(sent).toString());
        assertThat(new SchemaCheck(schema).problems(arguments)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {place: {shelf: s, row: x}}       | place.row must be an integer.
            {place: {shelf: s, rwo: 1}}       | place.rwo is not a known field. Did you mean "row"?
            {place: {shelf: s, crate: c}}     | place must be an object with shelf, or an object with crate.
            {vehicle: {kind: boat}}           | vehicle.kind must be one of "van", "lorry", "Bike".
            {vehicle: {kind: van}}            | vehicle.load is required: an integer.
            {vehicle: {load: 1}}              | vehicle.kind is required: one of "van", "lorry", "Bike".
            {pet: {is: Dog, size: 3}}         | pet.size must be one of "big".
            {parent: top}                     | parent must be an object with id, or one of "root".
            {limit: 0}                        | limit must be an integer of at least 1, or one of "".
            {ref: true}                       | ref must be a string, or an integer, or null.
            {either: {a: x, b: y}}            | either must be an object with a, or an object with b, and only one of these.
            """)
    void aWrongValueIsToldOnlyOfWhatItWasMeantToBe(String given, String message) {
        JsonNode schema = imported.tool().inputSchema();

        assertThat(new SchemaCheck(schema).problems(Coercion.apply(schema, json(given))))
                .extracting(SchemaProblem::message)
                .containsExactly(message);
    }

    @Test
    void aParentsFieldsAreArgumentsAndItsChildrensSecretsAreKept() {
        Imported parent =
                Imported.from(folder.resolve("parent"), API.formatted("{$ref: '#/components/schemas/Vehicle'}"));

        assertThat(parent.listed().path("properties").propertyNames()).contains("kind", "load", "gears");
        assertThat(parent.listed().propertyNames()).containsExactlyInAnyOrder("type", "required", "properties");
        assertThat(new SchemaCheck(parent.tool().inputSchema()).problems(json("{kind: van}")))
                .extracting(SchemaProblem::path)
                .containsExactly("load");
        assertThat(parent.operation()
                        .replies()
                        .get(0)
                        .schema()
                        .at("/properties/lock_password/x-secret")
                        .booleanValue())
                .isTrue();
    }
}
