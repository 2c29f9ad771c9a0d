package dev.chartermcp.mcp.http;

import static dev.chartermcp.mcp.Messages.call;
import static dev.chartermcp.mcp.Messages.json;
import static dev.chartermcp.mcp.Messages.modern;
import static dev.chartermcp.mcp.Messages.request;
import static dev.chartermcp.mcp.Messages.withProgress;
import static dev.chartermcp.mcp.http.Endpoint.VERSION;
import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.common.Json;
import dev.chartermcp.mcp.SampleService;
import dev.chartermcp.mcp.http.Endpoint.Reply;
import java.net.Socket;
import java.net.http.HttpRequest.BodyPublishers;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

@Timeout(60)
class CallsTest {
    private final SampleService service = new SampleService();
    private final Endpoint endpoint = new Endpoint(service);

    @AfterEach
    void stop() {
        endpoint.close();
    }

    @Test
    @DisplayName("the text of a result is its structured content")
    void sameJson() {
        String arguments = "{\"text\":\"é日本🙂\\n\",\"cut\":\"\\ud83d!\",\"exact\":12345678901234567890.10}";
        String call =
                "{\"jsonrpc\":\"2.0\",\"id\":\"a\",\"method\":\"tools/call\",\"params\":{\"name\":\"echo\",\"arguments\":%s}}";

        JsonNode result =
                endpoint.post(call.formatted(arguments), VERSION, "2025-11-25").result();

        assertThat(result.path("structuredContent")).isEqualTo(Json.MAPPER.readTree(arguments));
        assertThat(Json.MAPPER.readTree(result.at("/content/0/text").asString()))
                .isEqualTo(result.path("structuredContent"));
        assertThat(result.at("/_meta/tool").asString()).isEqualTo("echo");
        assertThat(Instant.parse(result.at("/_meta/timestamp").asString())).isBeforeOrEqualTo(Instant.now());
    }

    @Test
    @DisplayName("an error has text and no structured content")
    void toolError() {
        JsonNode result = endpoint.postModern(modern(call(1, "fail", "{}"))).result();

        assertThat(result.path("isError").asBoolean()).isTrue();
        assertThat(result.at("/content/0/text").asString())
                .isEqualTo(
                        "{\"code\":\"WRONG\",\"error\":\"It went wrong.\",\"hint\":\"Try another.\",\"requestId\":\"r1\"}");
        assertThat(result.has("structuredContent")).isFalse();
    }

    @Test
    @DisplayName("an unexpected failure shows nothing of itself")
    void crash() {
        Reply reply = endpoint.post(call(1, "crash", "{}"));

        assertThat(reply.failure()).containsExactly(200, -32603);
        assertThat(reply.text()).doesNotContain("secret", "Exception");
    }

    @Test
    void aBadCallNamesWhatIsWrong() {
        assertThat(endpoint.post(call(1, "nothing", "{}")).failure()).containsExactly(200, -32602);
        assertThat(endpoint.post(call(1, "echo", "[]")).message()).isEqualTo("params.arguments must be an object.");
        assertThat(endpoint.post(request(1, "tools/call", "{}")).message()).isEqualTo("params.name must be a string.");
    }

    @Test
    void aRefusalSetsTheStatusAndHeaders() {
        Reply reply = endpoint.post(withProgress(call(1, "limited", "{}")), "Accept", "text/event-stream");

        assertThat(reply.status()).isEqualTo(429);
        assertThat(reply.header("Retry-After")).isEqualTo("7");
        assertThat(service.calls).hasValue(0);
    }

    @Test
    @DisplayName("overlapping calls that share an id each get their own result")
    void sharedId() {
        List<Integer> sent = IntStream.range(0, 20).boxed().toList();
        ExecutorService clients = Executors.newFixedThreadPool(sent.size());

        var replies = sent.stream()
                .map(n -> CompletableFuture.supplyAsync(
                        () -> endpoint.postModern(modern(call(1, "slow", "{'n': " + n + "}"))), clients))
                .toList();

        assertThat(replies)
                .map(reply -> reply.join().result().at("/structuredContent/n").asInt())
                .isEqualTo(sent);
        assertThat(replies).allMatch(reply -> reply.join().json().path("id").asInt() == 1);
        clients.shutdown();
    }

    @Test
    void progressIsStreamedRisingAndBeforeTheResult() {
        Reply reply =
                endpoint.post(withProgress(call(1, "count", "{}")), "Accept", "application/json, text/event-stream");

        assertThat(reply.header("Content-Type")).isEqualTo("text/event-stream");
        assertThat(reply.text().lines().filter(line -> line.startsWith("data: ")))
                .map(line -> Json.MAPPER.readTree(line.substring(6)))
                .map(message -> message.at("/params/message").asString(message.has("result") ? "result" : ""))
                .containsExactly("Step 1", "Step 2", "Step 3", "result");
    }

    @Test
    void theReplyIsPlainJsonUnlessThereIsProgressToStream() {
        assertThat(List.of(
                        endpoint.post(withProgress(call(1, "echo", "{}")), "Accept", "text/event-stream"),
                        endpoint.post(call(1, "count", "{}"), "Accept", "text/event-stream"),
                        endpoint.post(withProgress(call(1, "count", "{}")), "Accept", "application/json")))
                .allMatch(reply -> reply.header("Content-Type").equals("application/json")
                        && reply.result().has("content"));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    @DisplayName("a client that drops its connection cancels its call")
    void dropped(boolean progress) throws Exception {
        String body = (progress ? withProgress(call(1, "hang", "{}")) : call(1, "hang", "{}")).toString();

        Socket socket = endpoint.open(Endpoint.head(body.length()) + body);
        service.started.acquire();
        socket.close();

        assertThat(service.cancelled.tryAcquire(20, TimeUnit.SECONDS)).isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'jsonrpc': '2.0', 'id': 1, 'method': 'tools/call', 'params': {'name': 'echo', 'arguments': {'a': 1}}}",
                "{'id': 1, 'params': {'name': 'echo', 'arguments': {'a': 1}}}",
                "{'name': 'echo', 'arguments': {'a': 1}}"
            })
    void aRouteMayGiveTheMethod(String body) {
        Reply reply = endpoint.send(
                "POST", "tools/call", BodyPublishers.ofString(json(body).toString()));

        assertThat(reply.result().at("/content/0/text").asString()).isEqualTo("{\"a\":1}");
    }

    @Test
    void aRouteServesNoOtherMethod() {
        assertThat(endpoint.send("POST", "tools/list", BodyPublishers.noBody())
                        .result()
                        .has("tools"))
                .isTrue();
        assertThat(endpoint.send(
                                "POST",
                                "tools/list",
                                BodyPublishers.ofString(call(1, "echo", "{}").toString()))
                        .failure())
                .containsExactly(400, -32600);
        assertThat(service.calls).hasValue(0);
    }
}
