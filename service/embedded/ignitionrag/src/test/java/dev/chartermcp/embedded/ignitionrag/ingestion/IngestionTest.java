package dev.chartermcp.embedded.ignitionrag.ingestion;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.embedded.ignitionrag.Reply;
import dev.chartermcp.embedded.ignitionrag.Samples;
import dev.chartermcp.embedded.ignitionrag.TenantClient;
import dev.chartermcp.embedded.ignitionrag.TestBackend;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import reactor.core.publisher.Mono;
import reactor.netty.DisposableServer;
import reactor.netty.http.server.HttpServer;
import tools.jackson.databind.JsonNode;

class IngestionTest {
    private static final DisposableServer SITE = HttpServer.create()
            .host("127.0.0.1")
            .route(routes -> routes.get("/old", (request, response) -> response.sendRedirect("/page"))
                    .get(
                            "/page",
                            (request, response) -> response.header("Content-Type", "text/html")
                                    .sendString(
                                            Mono.just("<meta charset=iso-8859-1><title>Été</title><p>Fermé en août."),
                                            ISO_8859_1))
                    .get(
                            "/prices.csv",
                            (request, response) -> response.header("Content-Type", "text/plain")
                                    .sendString(Mono.just("item,price\nTea,3")))
                    .get(
                            "/download",
                            (request, response) -> response.header("Content-Type", "application/octet-stream")
                                    .sendByteArray(Mono.just(
                                            Samples.bytes(request.uri().replaceFirst(".*=", "")))))
                    .get(
                            "/logo",
                            (request, response) -> response.header("Content-Type", "image/png")
                                    .sendByteArray(Mono.just(Samples.bytes("scan.png")))))
            .bindNow();

    private final TenantClient client = TestBackend.shared().newTenant();
    private final String collection = client.newCollection();

    @AfterAll
    static void stop() {
        SITE.disposeNow();
    }

    @Test
    void aPageIsFetchedThroughItsRedirectAndCitedByItsUrl() {
        ingestUrl("/old").ok();
        ingestUrl("/prices.csv").ok();

        JsonNode passage = search("ferme+aout").path(0);
        assertThat(passage.path("content").asString()).isEqualTo("Fermé en août.");
        assertThat(passage.path("title").asString()).isEqualTo("Été");
        assertThat(passage.path("url").asString()).endsWith("/old");
        assertThat(search("tea").at("/0/content").asString()).isEqualTo("item: Tea; price: 3");
    }

    @Test
    void whatCannotBeReadIsRefusedWithItsCauseAndLeavesNothing() {
        client.ingest(collection, "blank.txt", " \n\t").refused(400, "EMPTY_DOCUMENT");
        client.ingest(collection, "app.html", "<script>draw()</script>").refused(400, "EMPTY_DOCUMENT");
        client.ingest(collection, "scan.txt", "%PDF-1.7 stream").refused(400, "BINARY_DOCUMENT");
        assertThat(client.ingest(collection, "scan.pdf", "JVBERi0xLjcK").refused(400, "BINARY_DOCUMENT"))
                .contains("base64");
        assertThat(client.ingest(collection, "stray.txt", "One\ntw\0o").refused(400, "BINARY_DOCUMENT"))
                .contains("NUL character on line 2");
        client.ingest(collection, "long.txt", "word ".repeat(500_000)).refused(400, "DOCUMENT_TOO_LARGE");
        client.ingest(collection, "many.md", "# A\nb\n".repeat(10_001)).refused(400, "DOCUMENT_TOO_LARGE");
        client.ingest(
                        collection,
                        "wide.csv",
                        ("h".repeat(150) + ",").repeat(100) + ("\n" + "1,".repeat(100)).repeat(200))
                .refused(400, "DOCUMENT_TOO_LARGE");
        client.ingest(collection, " ", "text").refused(400, "VALIDATION_ERROR");
        ingestUrl("/logo").refused(400, "BINARY_DOCUMENT");
        assertThat(ingestUrl("/missing").refused(400, "URL_FETCH_FAILED")).contains("404");

        assertThat(documents()).isEmpty();
    }

    @Test
    void aPrivateAddressIsRefusedUnlessTheOperatorAllowsIt() {
        try (TestBackend guarded = TestBackend.start(Map.of("OUTBOUND_ALLOWED_HOSTS", ""))) {
            TenantClient user = guarded.newTenant();
            Reply reply = user.post("/ingest/url", Map.of("collectionId", user.newCollection(), "url", url("/page")));

            assertThat(reply.refused(400, "URL_NOT_ALLOWED")).contains("OUTBOUND_ALLOWED_HOSTS");
        }
    }

    @Test
    void retriesAddNothingEvenAtOnce() {
        var ids = IntStream.range(0, 6)
                .parallel()
                .mapToObj(i ->
                        client.ingest(collection, "a.txt", "Tea is hot.").ok().path("documentId"));

        assertThat(ids.distinct()).hasSize(1);
        assertThat(search("tea")).hasSize(1);
    }

    @Test
    void theSameTextIsSplitAnewUnderAnotherStrategy() {
        String text = "# Tea\nTea is hot.\n# More tea\nTea is green.";
        client.ingest(collection, "a.md", text).ok();
        client.patch("/collections/" + collection, Map.of("defaultChunkingStrategy", "default"))
                .ok();
        client.ingest(collection, "a.md", text).ok();

        assertThat(documents().findValuesAsString("strategyReason")).containsExactly("explicit");
        assertThat(search("tea").findValuesAsString("content")).containsExactly(text);
    }

    @Test
    void aCorrectedDocumentTakesThePlaceOfTheOldOneWhichStaysListed() {
        JsonNode old = ingest("refund.md", "Refunds take 30 days.");

        JsonNode corrected = ingest("refund.md", "Refunds take 14 days.");

        assertThat(search("refunds+30+days").findValuesAsString("content")).containsExactly("Refunds take 14 days.");
        assertThat(corrected.path("replacedDocumentIds")).containsExactly(old.path("documentId"));
        assertThat(corrected.path("message").asString()).contains("no longer searched");
        assertThat(documents())
                .extracting(document -> document.path("replacedBy").asString(""))
                .containsExactly("", corrected.path("documentId").asString());
        assertThat(client.get("/collections/" + collection + "/quality-report")
                        .ok()
                        .path("totalDocuments")
                        .asInt())
                .isEqualTo(1);
    }

    @Test
    void theOldTextSentAgainIsSearchedAgain() {
        JsonNode old = ingest("refund.md", "Refunds take 30 days.");
        JsonNode mistake = ingest("refund.md", "Refunds take 3 days.");

        JsonNode restored = ingest("refund.md", "Refunds take 30 days.");

        assertThat(restored.path("documentId")).isEqualTo(old.path("documentId"));
        assertThat(restored.path("replacedDocumentIds")).containsExactly(mistake.path("documentId"));
        assertThat(search("refunds").findValuesAsString("content")).containsExactly("Refunds take 30 days.");
    }

    @Test
    void aRefusedCorrectionLeavesTheOldTextAndOfManyAtOnceOneIsSearched() {
        ingest("refund.md", "Refunds take 30 days.");
        client.ingest(collection, "refund.md", " ").refused(400, "EMPTY_DOCUMENT");
        assertThat(search("refunds")).hasSize(1);

        IntStream.range(0, 6).parallel().forEach(i -> ingest("refund.md", "Refunds take " + i + " days."));

        assertThat(search("refunds")).hasSize(1);
        assertThat(documents()).hasSize(7);
    }

    @Test
    void whatAWorkflowStoresUnderOneNameAddsUp() {
        for (String text : List.of("Tea is hot.", "Tea is green.")) {
            client.backend().bean(Ingester.class).ingest(client.tenant(), collection, "run.txt", text);
        }

        assertThat(search("tea")).hasSize(2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"policy.pdf", "policy.docx", "policy.rtf"})
    void aDocumentIsKnownByItsContentAtAUrlWithNoTypeOrExtension(String name) {
        JsonNode ingested = ingestUrl("/download?file=" + name).ok();

        assertThat(ingested.path("message").asString()).startsWith("Indexed as " + name.substring("policy.".length()));
        assertThat(search("refund").at("/0/content").asString()).contains("within 14 days");
    }

    @Test
    void anUploadKeepsItsNameAndSoCorrectsATextOfThatName() {
        ingest("règles/\"new\".pdf", "A refund is paid within 30 days.");

        client.upload(collection, "règles%2F%22new%22.pdf", Samples.bytes("policy.pdf"))
                .ok();

        assertThat(search("refund").toString()).contains("14 days").doesNotContain("30 days");
        client.upload(collection, "empty.pdf", new byte[0]).refused(400, "EMPTY_DOCUMENT");
        client.post("/ingest/file", Map.of("collectionId", collection)).refused(400, "VALIDATION_ERROR");
        client.strangers()
                .forEach(stranger ->
                        stranger.upload(collection, "a.txt", new byte[] {'a'}).refused(404, "NOT_FOUND"));
    }

    private JsonNode ingest(String filename, String content) {
        return client.ingest(collection, filename, content).ok();
    }

    private Reply ingestUrl(String path) {
        return client.post("/ingest/url", Map.of("collectionId", collection, "url", url(path)));
    }

    private static String url(String path) {
        return "http://127.0.0.1:" + SITE.port() + path;
    }

    private JsonNode documents() {
        return client.get("/collections/" + collection + "/documents").ok().path("documents");
    }

    private JsonNode search(String query) {
        return client.get("/collections/" + collection + "/search?q=" + query)
                .ok()
                .path("results");
    }
}
