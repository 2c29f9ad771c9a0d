package dev.chartermcp.mcp.http;

import static dev.chartermcp.mcp.Messages.MODERN;
import static dev.chartermcp.mcp.Messages.call;
import static dev.chartermcp.mcp.Messages.json;
import static dev.chartermcp.mcp.Messages.request;
import static dev.chartermcp.mcp.http.Endpoint.VERSION;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.mcp.JsonRpcException;
import dev.chartermcp.mcp.SampleService;
import dev.chartermcp.mcp.http.Endpoint.Reply;
import dev.chartermcp.mcp.rpc.Payloads;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.Socket;
import java.net.http.HttpRequest.BodyPublishers;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import reactor.core.publisher.Flux;
import tools.jackson.databind.node.ObjectNode;

@Timeout(60)
class TransportTest {
    private final SampleService service = new SampleService();
    private final Endpoint endpoint = new Endpoint(service);

    @AfterEach
    void stop() {
        endpoint.close();
    }

    private static final String GET = "GET /mcp HTTP/1.1\r\nHost: x\r\nAccept: text/event-stream\r\n\r\n";
    private static final ObjectNode PING = request(1, "ping", "{}");

    @Test
    @DisplayName("a GET of the older era stays open, with comments")
    void idleStream() throws IOException {
        try (Socket socket = endpoint.open(GET)) {
            BufferedReader lines = Endpoint.reader(socket);
            assertThat(lines.readLine()).isEqualTo("HTTP/1.1 200 OK");
            assertThat(lines.lines().filter(": keep-alive"::equals).limit(3)).hasSize(3);
        }
    }

    @Test
    @DisplayName("any other GET, and DELETE, is not allowed")
    void notAllowed() {
        assertThat(List.of(
                        endpoint.send("GET", "mcp", BodyPublishers.noBody()),
                        endpoint.send(
                                "GET", "mcp", BodyPublishers.noBody(), "Accept", "text/event-stream", VERSION, MODERN),
                        endpoint.send("DELETE", "mcp", BodyPublishers.noBody(), "Accept", "text/event-stream")))
                .allMatch(
                        reply -> reply.status() == 405 && reply.header("Allow").contains("POST"));
    }

    @Test
    void theServerBoundsAndEndsStreams() {
        AtomicBoolean first = new AtomicBoolean(true);
        try (Endpoint bounded = new Endpoint(new SampleService() {
            @Override
            public <T> Flux<T> hold(Flux<T> stream) {
                return first.getAndSet(false)
                        ? stream.take(2)
                        : Flux.error(new JsonRpcException(429, 429, "Too many streams."));
            }
        })) {
            Supplier<Reply> get =
                    () -> bounded.send("GET", "mcp", BodyPublishers.noBody(), "Accept", "text/event-stream");
            assertThat(get.get().text()).isEqualTo(": keep-alive\n\n".repeat(2));
            assertThat(get.get().status()).isEqualTo(429);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "Accept,application/json",
        "Accept,*/*",
        "Content-Type,application/json; charset=utf-8",
        "Content-Type,Application/JSON"
    })
    @DisplayName("JSON is served however it is asked for")
    void mediaTypes(String header, String value) {
        assertThat(endpoint.post(PING, header, value).result()).isEqualTo(json("{}"));
    }

    @Test
    @DisplayName("a body of plain text is refused")
    void plainText() {
        assertThat(endpoint.post(PING, "Content-Type", "text/plain").status()).isEqualTo(415);
    }

    @Test
    @DisplayName("a request of a megabyte works")
    void large() {
        String text = "x".repeat(1 << 20);

        assertThat(endpoint.post(call(1, "echo", "{'text': '" + text + "'}")).text())
                .contains(text);
    }

    @Test
    @DisplayName("a request over the limit gets 413, whether or not it declares its length")
    void tooLarge() throws IOException {
        byte[] body = new byte[Payloads.MAX_BYTES + 1];

        assertThat(endpoint.send("POST", "mcp", BodyPublishers.ofByteArray(body))
                        .failure())
                .containsExactly(413, -32600);
        assertThat(endpoint.send("POST", "mcp", BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(body)))
                        .status())
                .isEqualTo(413);
        try (Socket unsent = endpoint.open(Endpoint.head(1L << 40))) {
            assertThat(Endpoint.reader(unsent).readLine()).contains("413");
        }
    }

    @Test
    void aStalledUploadIsRefusedAndItsConnectionClosed() throws IOException {
        try (Endpoint impatient = new Endpoint(service, Duration.ofMillis(100));
                Socket socket = impatient.open(Endpoint.head(100) + "{\"jsonrpc\"")) {
            assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8))
                    .startsWith("HTTP/1.1 408")
                    .contains("too slowly");
        }
    }

    @Test
    void depthAndTokensAreLimited() {
        // The request, its params and its arguments are three levels.
        assertThat(endpoint.post(call(1, "echo", "{'a': " + "[".repeat(61) + "]".repeat(61) + "}"))
                        .status())
                .isEqualTo(200);
        assertThat(endpoint.post(call(1, "echo", "{'a': " + "[".repeat(62) + "]".repeat(62) + "}"))
                        .message())
                .contains("64 levels");
        assertThat(endpoint.post("[".repeat(1_000_000)).failure()).containsExactly(400, -32600);
        assertThat(endpoint.post("[" + "0,".repeat(1_000_000) + "0]").message()).contains("1000000 JSON tokens");
    }

    @ParameterizedTest
    @ValueSource(strings = {"{\"jsonrpc\": \"2.0\", \"id\": 1, \"meth", "", " ", "{} {}", "[1e99999999999]"})
    @DisplayName("broken JSON is a parse error")
    void broken(String body) {
        assertThat(endpoint.post(body).failure()).containsExactly(400, -32700);
    }

    @Test
    void aByteOrderMarkIsIgnored() {
        assertThat(endpoint.post("\uFEFF" + PING).result()).isEqualTo(json("{}"));
    }
}
