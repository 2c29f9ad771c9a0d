package dev.chartermcp.codegen.scaffold;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.chartermcp.spi.contract.Marks;
import dev.chartermcp.spi.contract.Operation;
import dev.chartermcp.spi.contract.Operation.Encoding;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** Request bodies, from a description through its draft to the snapshot. */
class ImportedBodiesTest {
    private static Drafted api;

    @BeforeAll
    static void draft(@TempDir Path scratch) throws IOException {
        StringBuilder description = new StringBuilder("""
                openapi: 3.1.0
                x-text: &text {type: string}
                x-bytes: &bytes {type: string, format: binary}
                x-note: &note {schema: {$ref: '#/components/schemas/Note'}}
                x-photo: &photo {schema: {$ref: '#/components/schemas/File'}}
                components:
                  schemas:
                    Note:
                      type: object
                      required: [title]
                      properties:
                        title: *text
                        state: {type: string, enum: [open, shut]}
                        place: {type: object, properties: {city: *text}}
                        links: {type: array, items: {type: object, properties: {url: *text}}}
                    Pet: {type: object, required: [kind], properties: {kind: *text}, discriminator: {propertyName: kind}}
                    Dog: {allOf: [{$ref: '#/components/schemas/Pet'}, {type: object, required: [bark], properties: {bark: *text, sound: *bytes}}]}
                    Cat: {allOf: [{$ref: '#/components/schemas/Pet'}, {type: object, properties: {lives: {type: integer}}}]}
                    File: {type: object, required: [photo], properties: {photo: *bytes, caption: *text}}
                paths:
                  /undo:
                    delete: {operationId: undo, requestBody: {content: {application/json: {schema: {type: array, items: *text}}}}}
                    get:
                      operationId: peek
                      requestBody: {content: {application/x-www-form-urlencoded: {schema: {type: object, properties: {}, additionalProperties: false}}}}
                """);
        """
                json_first:   {content: {application/x-www-form-urlencoded: *note, application/xml: *note, application/json: *note}}
                plain_json:   {content: {application/json-patch+json: *note, text/json: *note, application/*+json: *note, application/json: *note}}
                vendor:       {content: {application/vnd.api+json: *note}}
                any_type:     {content: {'*/*': *note}}
                merge:        {content: {application/apply-patch+yaml: *note, application/json-patch+json: *note, application/merge-patch+json: *note}}
                steps:        {content: {application/json-patch+json: {schema: {type: array, items: {type: object}}}, application/merge-patch+json: *note}}
                form:         {content: {multipart/form-data: *note, application/x-www-form-urlencoded: {<<: *note, encoding: {place: {style: deepObject}, links: {explode: false}, title: {contentType: text/html}}}}}
                photo:        {content: {application/json: *photo, multipart/form-data: *photo}}
                album:        {content: {multipart/form-data: {schema: {type: object, properties: {pages: {type: array, items: *bytes}, cover: {contentMediaType: image/png}, raw: {}, sum: {type: string, format: byte}, spare: {anyOf: [*bytes, {type: 'null'}]}}}}}}
                xml:          {content: {application/xml: *note}}
                markdown:     {content: {text/markdown: {schema: *text}}}
                yaml:         {content: {application/yaml: *note}}
                csv:          {content: {text/csv: {schema: *bytes}}}
                bytes:        {required: true, content: {application/octet-stream: {}, application/zip: {}}}
                any_bytes:    {content: {'*/*': {schema: *bytes}}}
                base64:       {content: {image/png: {schema: {type: string, contentEncoding: base64}}}}
                union:        {content: {application/json: {schema: {oneOf: [{$ref: '#/components/schemas/Note'}, *text]}}}}
                parent_form:  {content: {multipart/form-data: {schema: {$ref: '#/components/schemas/Pet'}}}}
                parent:       {content: {application/json: {schema: {$ref: '#/components/schemas/Pet'}}}}
                map:          {content: {application/json: {schema: {type: object, additionalProperties: *text}}}}
                optional:     {required: false, content: {application/json: *note}}
                """.lines().map(line -> line.split(":", 2)).forEach(body -> description.append(
                "  /%s: {post: {operationId: %1$s, requestBody: %s}}\n".formatted(body[0], body[1])));
        api = Drafted.from(scratch, description.toString());
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            json_first | application/json                  | {'title':'a'}                               | {}
            plain_json | application/json                  | {'title':'a'}                               | {'title':'a','state':null}
            vendor     | application/vnd.api+json          | {'title':'a'}                               | {'body':{'title':'a'}}
            any_type   | application/json                  | {'title':'a'}                               | {}
            merge      | application/merge-patch+json      | {'title':'a','state':null,'place':{'city':null}} | {'title':null}
            merge      | application/merge-patch+json      | {'title':'a','links':null}                  | {'title':'a','links':[{'url':null}]}
            steps      | application/json-patch+json       | {'body':[{'op':'remove'}]}                  | {'body':{}}
            form       | application/x-www-form-urlencoded | {'title':'a','place':{'city':'b'}}          | {}
            photo      | multipart/form-data               | {'photo':{'base64':'aGk=','filename':'a'}}  | {'photo':'/tmp/a.png'}
            album      | multipart/form-data               | {'pages':[{'text':'a'}],'cover':{'text':'b'},'raw':{'text':'c'},'sum':'aGk=','spare':{'text':'d'}} | {'pages':[{'path':'a'}]}
            xml        | application/xml                   | {'body':'<Note/>'}                          | {'title':'a'}
            markdown   | text/markdown                     | {'body':'*a*'}                              | {'body':{'text':'a'}}
            yaml       | application/yaml                  | {'title':'a'}                               | {}
            csv        | text/csv                          | {'body':{'text':'a,b'}}                     | {'body':'a,b'}
            bytes      | application/octet-stream          | {'body':{'base64':'aGk='}}                  | {}
            any_bytes  | */*                               | {'body':{'text':'a','mediaType':'text/css'}} | {'text':'a'}
            base64     | image/png                         | {'body':'aGk='}                             | {'body':{'text':'a'}}
            union      | application/json                  | {'body':{'title':'a'}}                      | {'title':'a'}
            parent_form | multipart/form-data              | {'kind':'Dog','bark':'a','sound':{'text':'b'}} | {'kind':'Dog','bark':'a','sound':'b'}
            parent     | application/json                  | {'kind':'Dog','bark':'loud'}                | {'kind':'Dog'}
            map        | application/json                  | {'body':{'a':'b'}}                          | {'body':{'a':1}}
            optional   | application/json                  | {}                                          | {'state':'open'}
            optional   | application/json                  | {'title':'a','state':'open'}                | {'title':1}
            undo       | application/json                  | {'body':['a']}                              | {'body':{}}
            """)
    void isSentInOneMediaTypeFromArgumentsThatFitIt(String tool, String mediaType, String fitting, String unfit) {
        assertThat(api.operationOf(tool).body().mediaType()).isEqualTo(mediaType);
        assertThat(api.accepts(tool, fitting)).isTrue();
        assertThat(api.accepts(tool, unfit)).isFalse();
    }

    @Test
    void aFormKeepsItsEncoding() {
        assertThat(api.operationOf("form").body().encoding())
                .containsOnly(
                        entry("place", new Encoding(null, Operation.Style.DEEP_OBJECT, true, false)),
                        entry("links", new Encoding(null, Operation.Style.FORM, false, false)),
                        entry("title", new Encoding("text/html", null, true, false)));
    }

    @Test
    void theWriterIsToldWhichPartsAreFiles() {
        Operation.Body album = api.operationOf("album").body();
        JsonNode fields = album.schema().path("properties");

        assertThat(fields.propertyNames())
                .filteredOn(name -> fields.get(name).findValue(Marks.FILE) != null)
                .containsExactly("pages", "cover", "raw", "spare");
        assertThat(album.encoding().get("cover").contentType()).isEqualTo("image/png");
        assertThat(api.operationOf("bytes").body().schema().has(Marks.FILE)).isTrue();
    }

    @Test
    void aModelIsToldWhatASchemaCannotSay() {
        assertThat(api.listingOf("bytes")
                        .at("/inputSchema/properties/body/properties")
                        .propertyNames())
                .containsExactly("text", "base64", "filename", "mediaType");
        assertThat(api.listingOf("bytes").toString()).contains("unless its mediaType is application/zip");
        assertThat(api.listingOf("merge").path("description").asString()).contains("null removes a field");
        assertThat(api.listingOf("xml").toString()).contains("application/xml", "title, state, place, links");
        assertThat(api.listingOf("optional").toString()).contains("Required if any other field");
    }

    @Test
    void aFormThatCanHoldNothingIsNoBody() {
        assertThat(api.operationOf("peek").body()).isNull();
        assertThat(api.routesOf("peek")).isEmpty();
    }
}
