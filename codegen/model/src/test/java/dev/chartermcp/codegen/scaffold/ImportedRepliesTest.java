package dev.chartermcp.codegen.scaffold;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** Replies, from a description through its draft to the snapshot. */
class ImportedRepliesTest {
    private static Drafted api;

    @BeforeAll
    static void draft(@TempDir Path scratch) throws IOException {
        api = Drafted.from(scratch, """
                openapi: 3.1.0
                x-note: &note {schema: {$ref: '#/components/schemas/Note'}}
                x-json: &json {content: {application/json: *note}}
                components:
                  schemas:
                    Note: {type: object, required: [id], properties: {id: {type: string}, by: {type: object, required: [name], properties: {name: {type: string}}}}}
                paths:
                  /one:       {get: {responses: {200: {content: {application/xml: *note, application/hal+json: *note}}}}}
                  /list:      {get: {responses: {2XX: {content: {application/json: {schema: {type: array, items: {$ref: '#/components/schemas/Note'}}}}}}}}
                  /fallback:  {get: {responses: {default: *json, 404: {$ref: '#/nowhere'}}}}
                  /maybe:     {get: {responses: {200: *json, 204: {}}}}
                  /either:    {get: {responses: {200: *json, 202: {content: {application/json: {schema: {type: object}}}}}}}
                  /empty:     {get: {responses: {204: {}}}, head: {responses: {200: *json}}}
                  /image:     {get: {responses: {200: {content: {image/png: {}, image/gif: {}}}}}}
                  /file:      {get: {responses: {200: {content: {application/json: {schema: {type: string, format: binary}}}}}}}
                  /text:      {get: {responses: {200: {content: {text/csv: {schema: {type: string}}}}}}}
                  /unknown:   {get: {responses: {200: {description: It}}}}
                  /anything:  {get: {responses: {200: {content: {'*/*': {}}}}}}
                  /silent:    {get: {responses: {404: {}}}}
                  /moved:     {get: {responses: {302: {}, default: *json}}}
                  /events:    {get: {responses: {200: {content: {text/event-stream: {}}}}}}
                  /login:     {get: {responses: {200: {content: {application/xml: {schema: {type: object, properties: {password: {type: string}}}}}}}}}
                """);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            get_one      | 200 application/hal+json                   | /properties/by/properties/name
            get_list     | 200 application/json                       | /properties/items/items/properties/id
            get_fallback | 200 application/json                       | /properties/id
            get_maybe    | 200 application/json, 204 null             | /properties/id
            get_either   | 200 application/json, 202 application/json | /type
            get_empty    | 204 null                                   | /type
            head_empty   | 200 null                                   | /type
            get_image    | 200 image/png, 200 image/gif               |
            get_file     | 200 */*                                    |
            get_text     | 200 text/csv                               |
            get_unknown  | 200 null                                   |
            get_anything | 200 null                                   |
            get_silent   | 200 null                                   |
            get_moved    | 302 null                                   |
            """)
    void aToolListsAnOutputOnlyForJsonAndRequiresNothingOfIt(String tool, String replies, String listed) {
        JsonNode output = api.listingOf(tool).path("outputSchema");

        assertThat(api.operationOf(tool).replies().stream()
                        .map(reply -> reply.status() + " " + reply.mediaType())
                        .collect(joining(", ")))
                .isEqualTo(replies);
        assertThat(output.at(listed == null ? "" : listed).isMissingNode()).isEqualTo(listed == null);
        assertThat(output.findValues("required")).isEmpty();
    }

    @Test
    void whatNoBoundToolCanReturnIsSkippedWithItsReason() {
        assertThat(api.draft().skipped())
                .containsExactly(
                        entry("GET /events", "It answers with a stream of events, which need never end."),
                        entry(
                                "GET /login",
                                "It answers application/xml with a secret in it, which the server can take out of JSON alone."));
    }
}
