package dev.chartermcp.catalogues.ignitionrag;

import static dev.chartermcp.testing.FakeBackend.reply;
import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.common.Json;
import dev.chartermcp.testing.Answer;
import dev.chartermcp.testing.FakeBackend;
import dev.chartermcp.testing.TestClient;
import dev.chartermcp.testing.TestServer;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.web.util.UriComponentsBuilder;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The backend here has only what IgnitionRAG publishes. */
class DocumentToolsTest {
    @AutoClose
    private static final TestServer SERVER = new TestServer("TOOLS_ENABLED=default,extras");

    private static final FakeBackend BACKEND = SERVER.backend;

    private final TestClient client = SERVER.client().as("ign_acme");

    @BeforeEach
    void ingestsAnything() {
        BACKEND.reset();
        BACKEND.answers(200, "{\"success\":true,\"message\":\"Done\",\"chunksCount\":1}");
    }

    @Test
    void textGoesAsJsonAndBytesAsAForm() {
        call("ingest_document", "'file':{'text':'Tea','filename':'a.md'}").result();
        call("ingest_document", "'file':{'base64':'VGVh'},'filename':'a.pdf'").result();
        call("ingest_document", "'file':{'text':'Thé','mediaType':'text/html; charset=latin1'}")
                .result();

        assertThat(BACKEND.calls())
                .satisfiesExactly(
                        text -> assertThat(text.target() + text.body())
                                .contains("/ingest/document", "\"content\":\"Tea\""),
                        bytes -> assertThat(bytes.target() + bytes.body())
                                .contains("/ingest/file", "filename=\"a.pdf\"", "\r\n\r\nTea\r\n"),
                        typed -> assertThat(typed.body()).contains("text/html; charset=utf-8", "Thé"));
    }

    @Test
    void filesWithNoNameShareOneOnlyIfTheyAreTheSame() {
        for (String text : List.of("Tea", "Milk", "Tea")) {
            call("ingest_document", "'file':{'text':'" + text + "'}").result();
        }

        assertThat(BACKEND.calls().stream()
                        .map(sent -> Json.MAPPER.readTree(sent.body()).get("filename"))
                        .distinct())
                .hasSize(2);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'filename':'a'",
                "'content':'Tea'",
                "'content':'Tea','filename':'a','file':{'text':'Milk'}",
                "'filename':'a','file':{'text':'Tea','filename':'b'}",
                "'file':{'base64':'%PDF-1.7'}",
                "'file':{'text':''}",
                "'file':{'filename':'a.pdf'}"
            })
    void anAmbiguousDocumentIsRefusedUnsent(String arguments) {
        assertThat(call("ingest_document", arguments).toolError().path("code").asString())
                .isEqualTo("INVALID_ARGUMENTS");
        assertThat(BACKEND.calls()).isEmpty();
    }

    @Test
    void aDocumentsChunksAreSiftedFromAllOfTheCollections() {
        BACKEND.answers((request, response) -> {
            var query =
                    UriComponentsBuilder.fromUriString(request.target()).build().getQueryParams();
            int offset = Integer.parseInt(query.getFirst("offset"));
            int end = Math.min(offset + Integer.parseInt(query.getFirst("limit")), 250);
            ObjectNode page = Json.object().put("hasMore", end < 250);
            for (int i = offset; i < end; i++) {
                page.withArrayProperty("chunks")
                        .addObject()
                        .put("id", "c" + i)
                        .put("documentId", i % 60 == 59 ? "d" : "e");
            }
            return reply(200, page.toString()).answer(request, response);
        });

        JsonNode first =
                call("list_document_chunks", "'documentId':'d','limit':3").result();
        JsonNode rest = call("list_document_chunks", "'documentId':'d','offset':" + first.get("nextOffset"))
                .result();

        assertThat(first.findValuesAsString("id")).containsExactly("c59", "c119", "c179");
        assertThat(rest.findValuesAsString("id")).containsExactly("c239");
        assertThat(List.of(first, rest))
                .extracting(page -> page.path("hasMore").asBoolean())
                .containsExactly(true, false);
        assertThat(call("list_document_chunks", "'documentId':'x'")
                        .toolError()
                        .path("code")
                        .asString())
                .isEqualTo("NOT_FOUND");
    }

    @Test
    void anEvaluationIsWaitedForAndSummarised() {
        String done = """
                {"id":"e","status":"completed","result":{"aggregate":{"score":50},"queries":[
                  {"question":{"query":"Bikes?"},"retrievalHit":true},{"question":{"query":"Cats?"},"retrievalHit":false},
                  {"question":{"query":"Unscored?"},"retrievalHit":null}]}}""";
        // A word of the backend's own does not end the wait.
        String going = "{\"id\":\"e\",\"status\":\"judging\",\"result\":null}";
        BACKEND.answers((request, response) ->
                reply(200, BACKEND.calls().size() < 3 ? going : done).answer(request, response));

        JsonNode atOnce = client.call("get_evaluation", "{\"evaluationId\":\"e\",\"view\":\"summary\"}")
                .result();
        JsonNode summary = client.call(
                        "get_evaluation", "{\"evaluationId\":\"e\",\"waitSeconds\":45,\"view\":\"summary\"}")
                .result();

        assertThat(atOnce.path("status").asString()).isEqualTo("judging");
        assertThat(summary.path("missed").toString()).isEqualTo("[\"Cats?\"]");
        assertThat(summary.path("result").propertyNames()).containsExactly("aggregate");
        assertThat(client.call("get_evaluation", "{\"evaluationId\":\"e\"}")
                        .result()
                        .at("/result/queries"))
                .hasSize(3);
    }

    private Answer call(String tool, String arguments) {
        return client.call(tool, ("{'collectionId':'c'," + arguments + "}").replace('\'', '"'));
    }
}
