package dev.chartermcp.codegen.resolve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.chartermcp.codegen.Workspace;
import dev.chartermcp.spi.contract.Binding;
import dev.chartermcp.spi.contract.Catalogue;
import dev.chartermcp.spi.contract.Marks;
import dev.chartermcp.spi.contract.Operation;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What an author may write by hand, and an import never does. */
class WrittenOperationsTest {
    @TempDir
    Path contracts;

    @Test
    void aJoinedListMayBeGivenAsTextAndAPlainStyleMeansThatOfItsPlace() {
        Catalogue catalogue = resolve("""
                parameters:
                  - {name: tags, in: query, explode: false, schema: {type: array, items: {type: string}}}
                  - {name: sizes, in: query, style: simple, schema: {type: array, items: {type: string}}}
                  - {name: X-Ids, in: header, style: form, schema: {type: array, items: {type: string}}}
                  - {name: version, in: query, required: true, schema: {type: string, default: '2'}}""", "", """
                "tags": {"type": "string"}, "X-Ids": {"type": "string", "description": "Which."}""");

        assertThat(operation(catalogue).parameters())
                .extracting(Operation.Parameter::name, Operation.Parameter::style, Operation.Parameter::explode)
                .contains(
                        tuple("tags", Operation.Style.FORM, false),
                        tuple("sizes", Operation.Style.FORM, true),
                        tuple("X-Ids", Operation.Style.SIMPLE, false));
    }

    @Test
    void aSharedNameIsToldApartByItsPlace() {
        Catalogue catalogue = resolve("""
                parameters: [{name: name, in: query, schema: {type: string}}]
                requestBody: {content: {application/merge-patch+json: {schema: {type: object, properties: {name: {type: string}}}}}}""", """
                , "rename": {"newName": "body.name"}""", """
                "name": {"type": "string"}, "newName": {"type": ["string", "null"]}""");

        assertThat(catalogue.tools().get(0).binding().arguments())
                .containsExactly(
                        new Binding.Route("name", Binding.Place.QUERY, "name"),
                        new Binding.Route("newName", Binding.Place.BODY_FIELD, "name"));
    }

    @Test
    void aShapeWithBytesIsAFormWithFilesOnlyInMultipart() {
        new Workspace(contracts).write("covers/shapes/Cover.json", """
                {"type": "object", "properties": {"scan": {"type": "string", "format": "binary"}}}""");
        String body = "requestBody: {content: {multipart/form-data: {schema: {$ref: shapes/Cover.json}}%s}}";

        Operation multipart = operation(resolve(body.formatted(""), "", "\"scan\": {\"x-file\": true}"));
        Operation json = operation(resolve(
                body.formatted(", application/json: {schema: {$ref: shapes/Cover.json}}"),
                "",
                "\"scan\": {\"type\": \"string\"}"));

        assertThat(multipart.body().schema().at("/properties/scan").has(Marks.FILE))
                .isTrue();
        assertThat(json.body().schema().at("/properties/scan/type").asString()).isEqualTo("string");
    }

    private Catalogue resolve(String request, String binding, String arguments) {
        Workspace workspace = new Workspace(contracts)
                .add("covers.txt")
                .write("covers/backend.openapi.yaml", """
                        openapi: 3.1.0
                        paths:
                          /covers:
                            patch:
                              operationId: change
                              responses: {200: {description: Whatever comes}}
                        """ + request.indent(6))
                .write("covers/tools/change.json", """
                        {"name": "change", "title": "Change", "description": "Changes a cover.", "toolset": "covers",
                         "annotations": {"readOnlyHint": false, "destructiveHint": true, "idempotentHint": true, "openWorldHint": false},
                         "backend": {"operationId": "change"%s},
                         "inputSchema": {"type": "object", "properties": {%s}},
                         "examples": [{"description": "Nothing", "arguments": {}}]}""".formatted(binding, arguments));
        return ResolvedCatalogue.of(workspace.load().get(0));
    }

    private static Operation operation(Catalogue catalogue) {
        return catalogue.backend().operations().get(0);
    }
}
