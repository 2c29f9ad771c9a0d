package dev.chartermcp.core.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chartermcp.testing.TestClient;
import dev.chartermcp.testing.TestServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import reactor.core.publisher.Mono;

/** A refusal that comes before the end of its request reaches a client that is still sending. */
class UnreadBodyTest {
    private final TestServer server = TestServer.shared();

    @ParameterizedTest(name = "{0} as {1} is {2}")
    @CsvSource({"/mcp, dsk_acme, 413", "/mcp, dsk_bad, 401", "/nowhere, dsk_acme, 404", "/health, dsk_acme, 404"})
    void onEveryRoute(String path, String key, int status) throws IOException {
        try (Socket socket = connect()) {
            socket.getOutputStream().write(head(path, key, 11 << 20));
            socket.getOutputStream().write(new byte[11 << 20]);

            assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8))
                    .startsWith("HTTP/1.1 " + status);
        }
    }

    @Test
    void requestsCannotBePiledUpBehindAnUnansweredOne() throws IOException {
        server.backend.answers((request, response) -> Mono.never());
        byte[] call = TestClient.request("tools/call", "{\"name\":\"get_agent\",\"arguments\":{\"agentId\":\"a\"}}")
                .getBytes(UTF_8);

        try (Socket socket = connect()) {
            socket.getOutputStream().write(head("/mcp", "dsk_pipelining", call.length));
            socket.getOutputStream().write(call);

            assertThatThrownBy(() -> {
                        for (int i = 0; i < 64; i++) {
                            socket.getOutputStream().write(head("/mcp", "dsk_pipelining", 1 << 20));
                            socket.getOutputStream().write(new byte[1 << 20]);
                        }
                    })
                    .isInstanceOf(IOException.class);
        }
    }

    private Socket connect() throws IOException {
        var socket =
                new Socket(InetAddress.getLoopbackAddress(), server.client().port());
        socket.setSoTimeout(30_000);
        return socket;
    }

    private static byte[] head(String path, String key, int length) {
        return """
                POST %s HTTP/1.1
                Host: localhost
                Authorization: Bearer %s
                Content-Type: application/json
                Content-Length: %d

                """.formatted(path, key, length).replace("\n", "\r\n").getBytes(UTF_8);
    }
}
