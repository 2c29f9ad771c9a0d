package dev.chartermcp.codegen.cli;

import static dev.chartermcp.codegen.cli.Run.cli;
import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.codegen.Workspace;
import dev.chartermcp.codegen.model.ToolContract;
import dev.chartermcp.codegen.output.Javac;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What published OpenAPI documents do that a tidy one does not. */
class ImportTest {
    @TempDir
    Path contracts;

    @TempDir
    Path elsewhere;

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            {type: string, pattern: '^\\p{L}+$'}                 ; 0 ; Wrote 1 tool to
            {type: string, pattern: '^[0-9]{2,99999999}$'}       ; 0 ; Wrote 1 tool to
            {type: string, pattern: '^[0-9]+$', maxLength: 2}    ; 0 ; Wrote 1 tool to
            {type: string, pattern: '^[0-9]+$', minLength: 12}   ; 0 ; Wrote 1 tool to
            {type: string, oneOf: []}                            ; 0 ; Wrote 1 tool to
            {type: integer, minimum: '5'}                        ; 0 ; minimum cannot be "5". It was left out.
            {type: string, pattern: '^((a{1000}){1000}){1000}$'} ; 1 ; skipped GET /a: q must be
            {type: string, pattern: '[^\\x00-\\x7F]'}            ; 1 ; skipped GET /a: q must be
            {minItems: 999, items: {minItems: 999, items: {minItems: 999, items: {}}}} ; 1 ; skipped GET /a
            """)
    void aRequiredParameterGetsAnExampleOrAReason(String schema, int code, String words) {
        Run run = importing("""
                /a: {get: {parameters: [{name: q, in: query, required: true, schema: %s}], responses: {204: {}}}}""".formatted(schema));
        assertThat(run.out()).as(run.err()).contains(words);
        assertThat(run.code()).isEqualTo(code);
    }

    @Test
    void aReadOnlyFieldIsLeftOutOfRequestsAloneAtAnyDepth() {
        new Workspace(elsewhere)
                .write(
                        "order.yaml",
                        "properties: {pet: {required: [id], properties: {id: {type: string, readOnly: true}, name: {type: string}}}}");
        importing("""
                /a: {post: {requestBody: &order {content: {application/json: {schema: {$ref: order.yaml}}}}, responses: {200: *order}}}""");
        ToolContract tool = new Workspace(contracts).tool("post_a");
        assertThat(tool.input().properties().get("pet").properties()).containsOnlyKeys("name");
        assertThat(tool.output().properties().get("pet").properties()).containsOnlyKeys("id", "name");
    }

    @Test
    void aBrokenFileStopsEveryOperationThatUsesIt() {
        new Workspace(elsewhere).write("broken.yaml", "type: [");
        Run run = importing("""
                /a: {get: &both {responses: {200: {content: {application/json: {schema: {$ref: broken.yaml}}}}}}, put: *both}""");
        assertThat(run.out().lines().filter(line -> line.contains("broken.yaml:1:8")))
                .hasSize(2);
        assertThat(contracts).isEmptyDirectory();
    }

    @Test
    void aStatusCountsForMoreThanItsRange() {
        importing("""
                /a: {get: {responses: {200: {content: {application/json: {schema: {properties: {b: {type: string}}}}}}, 2XX: {}}}}""");
        assertThat(new Workspace(contracts).tool("get_a").output().properties()).containsOnlyKeys("b");
    }

    @Test
    void aShapeNamedLikeItsTagsClientCompiles() throws IOException {
        new Workspace(elsewhere).write("OauthClient.yaml", "properties: {id: {type: string}}");
        importing("""
                /a: {get: {tags: [oauth], responses: {200: {content: {application/json: {schema: {$ref: OauthClient.yaml}}}}}}}""");
        Javac javac = Javac.compile(new Workspace(contracts), elsewhere);
        assertThat(javac.succeeded()).as(javac.messages()).isTrue();
        assertThat(contracts.resolve("other/tools/get_a.json")).exists();
    }

    private Run importing(String path) {
        new Workspace(elsewhere).write("api.yaml", "openapi: 3.0.3\npaths:\n  " + path);
        return cli("import", elsewhere.resolve("api.yaml"), "--name", "other", "--out", contracts);
    }
}
