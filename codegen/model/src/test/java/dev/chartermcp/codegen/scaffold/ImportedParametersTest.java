package dev.chartermcp.codegen.scaffold;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.chartermcp.spi.contract.Operation.Parameter;
import dev.chartermcp.spi.contract.Operation.Style;
import dev.chartermcp.spi.contract.Tool;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Parameters, paths and names, from a description through its draft to the snapshot. */
class ImportedParametersTest {
    private static Drafted api;

    @BeforeAll
    static void draft(@TempDir Path scratch) throws IOException {
        api = Drafted.from(scratch, """
                openapi: 3.2.0
                x-text: &text {type: string}
                x-list: &list {type: array, items: *text}
                x-point: &point {type: object, properties: {x: {type: integer}, y: {type: integer}}}
                x-done: &done {204: {description: Done}}
                paths:
                  /styles/{simple}/{label}/{matrix}:
                    get:
                      operationId: styles
                      responses: *done
                      parameters:
                        - {name: simple, in: path, schema: *list}
                        - {name: label, in: path, style: label, explode: true, schema: *list}
                        - {name: matrix, in: path, style: matrix, schema: *point}
                        - {name: form, in: query, schema: *point}
                        - {name: commas, in: query, explode: false, schema: *list}
                        - {name: spaces, in: query, style: spaceDelimited, schema: *list}
                        - {name: pipes, in: query, style: pipeDelimited, explode: true, schema: *list}
                        - {name: tabs, in: query, style: tabDelimited, schema: *list}
                        - {name: deep, in: query, style: deepObject, schema: *point}
                        - {name: raw, in: query, allowReserved: true, schema: *text}
                        - {name: where, in: query, content: {application/json: {schema: *point}}}
                        - {name: X-Point, in: header, explode: true, schema: *point}
                        - {name: theme, in: cookie, schema: *text}
                        - {name: crumbs, in: cookie, style: cookie, schema: *list}
                  /supplied/{who}:
                    get:
                      operationId: supplied
                      responses: *done
                      parameters:
                        - {name: who, in: path, schema: {type: string, default: me}}
                        - {name: version, in: query, required: true, schema: {type: string, enum: ['2']}}
                        - {name: fixed, in: query, required: true, schema: {type: boolean, const: true}}
                        - {name: size, in: query, schema: {type: integer, default: 10}}
                        - {name: unfit, in: query, required: true, schema: {type: integer, default: many}}
                  /names/{id}:
                    get:
                      operationId: names
                      responses: *done
                      parameters:
                        - {name: id, in: path, schema: *text}
                        - {name: id, in: query, schema: *text}
                        - {name: 'DateSent<', in: query, schema: *text}
                        - {name: DateSent, in: query, schema: *text}
                        - {name: 'DateSent>=', in: query, schema: *text}
                        - {name: 'tags[]', in: query, schema: *list}
                        - {name: tags, in: query, schema: *text}
                        - {name: 'page[size]', in: query, schema: *text}
                        - {name: sort by, in: query, schema: *text}
                        - {name: 名前, in: query, schema: *text}
                  /notes: {get: {operationId: GETNOTE, responses: *done}, put: {operationId: PUT_NOTE_TEXT, responses: *done}}
                  /notes/: {get: {operationId: HTTPProbe, responses: *done}, head: {responses: *done}, options: {responses: *done}}
                  /notes#archived: {get: {operationId: 一覧, responses: *done}}
                  /notes?view=all:
                    get: {operationId: allNotes, parameters: [{name: view, in: query, schema: *text}], responses: *done}
                  /Notes('{key}'):undelete:
                    post:
                      operationId: undelete
                      responses: *done
                      requestBody: {content: {}}
                      parameters: [{name: why, in: query, required: true}, {name: other, in: path, schema: *text}, {name: Content-Length, in: header, required: true, schema: *text}]
                  /files/{key+}: {get: {operationId: getFile, parameters: [{name: key, in: path, schema: *text}], responses: *done}}
                  /files/{key}: {get: {operationId: getTopFile, parameters: [{name: key, in: path, schema: *text}], responses: *done}}
                  /search:
                    trace: {responses: *done}
                    query:
                      operationId: search
                      parameters: [{name: all, in: querystring, content: {application/x-www-form-urlencoded: {schema: *point}}}]
                      responses: *done
                    additionalOperations: {PURGE: {operationId: purge, responses: *done}}
                """);
    }

    @Test
    void everyStyleReachesTheSnapshotWithItsDefaults() {
        assertThat(api.operationOf("styles").parameters())
                .extracting(
                        Parameter::name,
                        Parameter::in,
                        Parameter::style,
                        Parameter::explode,
                        Parameter::allowReserved,
                        Parameter::mediaType)
                .containsExactly(
                        tuple("simple", "path", Style.SIMPLE, false, false, null),
                        tuple("label", "path", Style.LABEL, true, false, null),
                        tuple("matrix", "path", Style.MATRIX, false, false, null),
                        tuple("form", "query", Style.FORM, true, false, null),
                        tuple("commas", "query", Style.FORM, false, false, null),
                        tuple("spaces", "query", Style.SPACE_DELIMITED, false, false, null),
                        tuple("pipes", "query", Style.PIPE_DELIMITED, true, false, null),
                        tuple("tabs", "query", Style.TAB_DELIMITED, false, false, null),
                        tuple("deep", "query", Style.DEEP_OBJECT, true, false, null),
                        tuple("raw", "query", Style.FORM, true, true, null),
                        tuple("where", "query", Style.FORM, true, false, "application/json"),
                        tuple("X-Point", "header", Style.SIMPLE, true, false, null),
                        tuple("theme", "cookie", Style.FORM, true, false, null),
                        tuple("crumbs", "cookie", Style.FORM, true, true, null));
        assertThat(api.accepts(
                        "styles", "{'simple':['a'],'label':['b'],'matrix':{'x':1},'commas':['c'],'where':{'y':2}}"))
                .isTrue();
    }

    @Test
    void onlyARequiredParameterIsSupplied() {
        assertThat(api.operationOf("supplied").parameters())
                .extracting(parameter -> String.valueOf(parameter.supplied()))
                .containsExactly("\"me\"", "\"2\"", "true", "null", "null");
        assertThat(api.listingOf("supplied").at("/inputSchema/required")).hasToString("[\"unfit\"]");
        assertThat(api.accepts("supplied", "{'unfit':1,'who':'ann','version':'2'}"))
                .isTrue();
    }

    @Test
    void namesThatWouldClashSayHowTheyDiffer() {
        assertThat(api.routesOf("names"))
                .containsExactly(
                        "id>PATH id",
                        "id_in_query>QUERY id",
                        "date_sent_lt>QUERY DateSent<",
                        "DateSent>QUERY DateSent",
                        "date_sent_gte>QUERY DateSent>=",
                        "tags_list>QUERY tags[]",
                        "tags>QUERY tags",
                        "page_size>QUERY page[size]",
                        "sort_by>QUERY sort by",
                        "field>QUERY 名前");
        assertThat(api.listingOf("names").toString()).contains("`DateSent<`", "`名前`");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            getnote            | GET /notes                    | true
            put_note_text      | PUT /notes                    | false
            http_probe         | GET /notes/                   | true
            head_notes         | HEAD /notes/                  | true
            options_notes      | OPTIONS /notes/               | true
            get_notes_archived | GET /notes#archived           | true
            all_notes          | GET /notes?view=all           | true
            undelete           | POST /Notes('{key}'):undelete | false
            get_file           | GET /files/{key}              | true
            get_top_file       | GET /files/{key}#getTopFile   | true
            search             | QUERY /search                 | true
            purge              | PURGE /search                 | false
            """)
    void everyRouteIsAToolOfItsOwn(String name, String route, boolean reads) {
        assertThat(api.operationOf(name).method() + " " + api.operationOf(name).path())
                .isEqualTo(route);
        assertThat(api.tool(name)).extracting(Tool::readOnly).isEqualTo(reads);
    }

    @Test
    void aWholeQueryStringIsAnExplodedObject() {
        assertThat(api.operationOf("search").parameters())
                .extracting(Parameter::in, Parameter::style, Parameter::explode, Parameter::mediaType)
                .containsExactly(tuple("query", Style.FORM, true, null));
    }

    @Test
    void eachRepairAndSkipIsTold() {
        assertThat(api.routesOf("undelete")).containsExactly("key>PATH key", "why>QUERY why");
        assertThat(api.routesOf("all_notes")).isEmpty();
        assertThat(String.join("\n", api.draft().notes()))
                .contains(
                        "{key} is not declared",
                        "\"why\" has no schema",
                        "body has no content",
                        "\"other\" has no place in the path",
                        "\"Content-Length\" is a header that only");
        assertThat(api.draft().skipped()).containsOnlyKeys("TRACE /search");
    }
}
